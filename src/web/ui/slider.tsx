import type { ComponentProps, CSSProperties } from "react";

interface Props extends ComponentProps<"input"> {
  min: number;
  max: number;
  value: number;
}

export function Slider(props: Props) {
  const filled = `${((props.value - props.min) / (props.max - props.min)) * 100}%`;
  return <input {...props} type="range" className="slider" style={{ "--filled": filled } as CSSProperties} />;
}
