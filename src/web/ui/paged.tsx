import { type ReactNode, useState } from "react";

interface Props<Item> {
  items: Item[];
  size?: number;
  more: string;
  children: (shown: Item[]) => ReactNode;
}

/** Draws the start of a long list, and more of it on request. */
export function Paged<Item>({ items, size = 50, more, children }: Props<Item>) {
  const [shown, setShown] = useState(size);
  return (
    <>
      {children(items.slice(0, shown))}
      {items.length > shown && (
        <button type="button" className="button small quiet" onClick={() => setShown(shown + size)}>
          {more}
        </button>
      )}
    </>
  );
}
