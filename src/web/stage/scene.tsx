import "./scene.css";
import { Fox } from "./fox.tsx";
import type { Mood } from "./presence.ts";

const STARS =
  "M38 96h0M84 190h0M120 44h0M176 128h0M232 30h0M262 214h0M352 168h0M372 52h0M22 280h0M380 290h0M60-90h0M190-60h0M300-150h0M130-220h0M350-40h0M250-300h0";
const PINES = [
  [26, 452, 1.25],
  [62, 446, 0.85],
  [338, 436, 0.8],
  [372, 440, 1.3],
] as const;

/** The place for the avatar: a hilltop at night. */
export function Scene({ mood }: { mood: Mood }) {
  return (
    <div className="scene" data-mood={mood}>
      <svg className="scene-backdrop" viewBox="0 0 400 560" aria-hidden="true">
        <path className="scene-stars" d={STARS} />
        <path className="scene-moon" d="M318 84a22 22 0 1 0 20 32 19 19 0 0 1-20-32Z" />
        <path fill="#221d31" d="M0 404l70-52 62 44 84-68 92 72 44-30 48 30v160H0Z" />
        <g fill="#1a1725">
          <path d="M0 450c70-22 130-14 200-10s130-18 200-6v126H0Z" />
          {PINES.map(([x, y, size]) => (
            <path
              key={x}
              transform={`translate(${x} ${y}) scale(${size})`}
              d="M0-72l13 28H7l12 24h-8l13 26h-48l13-26h-8l12-24h-6Z"
            />
          ))}
        </g>
        <path className="scene-ground" d="M0 520c110-44 290-44 400 0v41H0Z" />
      </svg>
      <Fox mood={mood} />
    </div>
  );
}
