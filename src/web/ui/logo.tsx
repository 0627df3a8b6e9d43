import "./logo.css";

export function Logo() {
  return (
    <span className="logo">
      <img src="/favicon.svg" alt="" />
      Tagalong
    </span>
  );
}
