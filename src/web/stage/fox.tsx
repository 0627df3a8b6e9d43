import "./fox.css";
import { useEffect, useRef } from "react";
import { useLevels } from "../audio/levels.ts";
import type { Mood } from "./presence.ts";

const MIRROR = "matrix(-1 0 0 1 240 0)";

const Ear = () => (
  <g className="fox-ear">
    <path className="fox-fur" d="M63 92C54 68 55 42 63 20c22 7 38 23 46 44Z" />
    <path className="fox-dark" d="M63 20c8 2.5 15 6.5 21.5 11.5C75 33 66 39 58 48c.5-10 2-19 5-28Z" />
    <path className="fox-inner" d="M71 78c-3-11-3-22-.5-32 10 4 18 11 23 20Z" />
  </g>
);

const Eye = () => (
  <>
    <g className="fox-eye">
      <ellipse className="fox-dark" cx="93" cy="108" rx="6.5" ry="8.5" />
      <circle fill="#fff" cx="94.5" cy="104.5" r="2.3" />
    </g>
    <path className="fox-lid" d="M84 109q9 8 18 0" />
  </>
);

/** A drawing of Pip that shows the state of the conversation. It is still unless something is going on. */
export function Fox({ mood }: { mood: Mood }) {
  const ref = useRef<SVGSVGElement>(null);
  useEffect(
    () => useLevels.subscribe(({ speech }) => ref.current?.style.setProperty("--speech", String(speech))),
    [],
  );
  return (
    <svg ref={ref} className="fox" data-mood={mood} viewBox="0 0 240 250" aria-hidden="true">
      <ellipse className="fox-shadow" cx="128" cy="238" rx="84" ry="8" />
      <g className="fox-tail">
        <path
          className="fox-shade"
          d="M140 236c48 6 86-14 90-52 2-19-3-37-13-52-26 10-42 28-45 50-2 14-12 22-32 24Z"
        />
        <path
          className="fox-cream"
          d="M217 132c9 14 14 30 13 46l-12-7-7 11-9-13-13 5-5-20c8-9 19-17 33-22Z"
        />
      </g>
      <path
        className="fox-fur"
        d="M90 140c-14 24-23 50-21 76 1 14 9 22 23 22h56c14 0 22-8 23-22 2-26-7-52-21-76Z"
      />
      <path className="fox-cream" d="M96 150c0 24 9 44 24 58 15-14 24-34 24-58Z" />
      <path
        className="fox-dark"
        d="M93 214q10-5 21 0v17q0 8-9 8h-7q-9 0-7-9Zm54 0q-10-5-21 0v17q0 8 9 8h7q9 0 7-9Z"
      />
      <path className="fox-scarf" d="M85 146q35 16 70 0l5 13q-18 12-40 28-22-16-40-28Z" />
      <g className="fox-head">
        <Ear />
        <g transform={MIRROR}>
          <Ear />
        </g>
        <path
          className="fox-fur"
          d="M120 56c32 0 55 16 61 42 3 9 9 17 17 23-14 24-46 41-78 41s-64-17-78-41c8-6 14-14 17-23 6-26 29-42 61-42Z"
        />
        <path
          className="fox-cream"
          d="M42 121c26-7 54-3 68 9h20c14-12 42-16 68-9-14 24-46 41-78 41s-64-17-78-41Z"
        />
        <g className="fox-eyes">
          <Eye />
          <g transform="translate(54)">
            <Eye />
          </g>
        </g>
        <ellipse className="fox-mouth" cx="120" cy="148" rx="7" ry="8" />
        <path className="fox-smile" d="M108 142q7 6 12-1 5 7 12 1" />
        <path className="fox-dark" d="M111 129q9-5 18 0 0 7-9 11-9-4-9-11Z" />
      </g>
      <g className="fox-thoughts">
        <circle cx="202" cy="72" r="4" />
        <circle cx="215" cy="57" r="5.5" />
        <circle cx="230" cy="38" r="7" />
      </g>
      <path className="fox-snore" d="M210 74h10l-10 11h10m5-36h14l-14 15h14" />
    </svg>
  );
}
