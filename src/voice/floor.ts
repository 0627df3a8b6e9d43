/** Who may speak: the player, then a reply, then unprompted items by priority until they expire. */
import type { Unprompted } from "../protocol/speech.ts";

const PRIORITY: Unprompted[] = ["reminder", "remark", "chatter"];

export interface Claim {
  id: number;
  kind: Unprompted;
  expiresAtMs: number;
}

export interface Floor {
  playerSpeaking: boolean;
  /** The reply or unprompted item being spoken. */
  holder: number | undefined;
  waiting: Claim[];
}

export type FloorEvent =
  | { type: "player"; speaking: boolean }
  | { type: "reply"; id: number }
  | { type: "claim"; claim: Claim }
  | { type: "release"; id: number };

export interface FloorEffect {
  type: "grant" | "revoke" | "expire";
  id: number;
}

export const OPEN_FLOOR: Floor = { playerSpeaking: false, holder: undefined, waiting: [] };

function apply(floor: Floor, event: FloorEvent): [Floor, FloorEffect[]] {
  switch (event.type) {
    case "player":
      return [{ ...floor, playerSpeaking: event.speaking }, []];
    case "reply":
      return [
        { ...floor, holder: event.id },
        floor.holder === undefined ? [] : [{ type: "revoke", id: floor.holder }],
      ];
    case "claim":
      return [{ ...floor, waiting: [...floor.waiting, event.claim] }, []];
    case "release":
      return [floor.holder === event.id ? { ...floor, holder: undefined } : floor, []];
  }
}

export function stepFloor(before: Floor, event: FloorEvent, nowMs: number): [Floor, FloorEffect[]] {
  const [floor, effects] = apply(before, event);
  const { live = [], expired = [] } = Object.groupBy(floor.waiting, (claim) =>
    claim.expiresAtMs > nowMs ? "live" : "expired",
  );
  effects.push(...expired.map(({ id }) => ({ type: "expire" as const, id })));
  const [next, ...rest] = live.toSorted((a, b) => PRIORITY.indexOf(a.kind) - PRIORITY.indexOf(b.kind));
  if (!next || floor.playerSpeaking || floor.holder !== undefined)
    return [{ ...floor, waiting: live }, effects];
  return [{ ...floor, holder: next.id, waiting: rest }, [...effects, { type: "grant", id: next.id }]];
}
