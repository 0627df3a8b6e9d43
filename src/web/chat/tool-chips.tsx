import {
  BookmarkMinus,
  BookmarkPlus,
  Cpu,
  Gauge,
  type LucideIcon,
  MicOff,
  Repeat,
  Search,
  Volume2,
  VolumeX,
  Wrench,
} from "lucide-react";
import type { ToolUse } from "../../protocol/chats.ts";

/** Named for the attempt, not the outcome: a tool may have been refused. */
const KNOWN = new Map<string, [LucideIcon, string]>([
  ["remember", [BookmarkPlus, "Remember"]],
  ["forget", [BookmarkMinus, "Forget"]],
  ["recall", [Search, "Recall"]],
  ["set_volume", [Volume2, "Volume"]],
  ["set_speed", [Gauge, "Speed"]],
  ["repeat_reply", [Repeat, "Say again"]],
  ["stop_talking", [VolumeX, "Stop talking"]],
  ["stop_listening", [MicOff, "Stop listening"]],
  ["system_info", [Cpu, "System information"]],
]);

export function ToolChips({ tools }: { tools: ToolUse[] }) {
  if (tools.length === 0) return null;
  return (
    <ul className="row wrap" aria-label="Tools used">
      {tools.map(({ name, args, result }, index) => {
        const [Icon, label] = KNOWN.get(name) ?? [Wrench, name.replaceAll("_", " ")];
        const subject = Object.values(args).find(
          (value) => typeof value === "string" || typeof value === "number",
        );
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: calls have no id, and the list only grows
          <li key={index} className="badge tool-chip" title={result}>
            <Icon />
            <span className="truncated">{subject === undefined ? label : `${label}: ${subject}`}</span>
          </li>
        );
      })}
    </ul>
  );
}
