import "./logo.css";
import face from "./face.svg";

export function Logo() {
  return (
    <span className="logo">
      <img src={face} alt="" />
      Tagalong
    </span>
  );
}
