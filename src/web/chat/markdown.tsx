import "./markdown.css";
import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

/** A reply can be steered by text on the screen, so it may link only to the web, and never into the app. */
function webAddress(address: string): string | undefined {
  const url = URL.parse(address);
  return url && /^https?:$/.test(url.protocol) ? url.href : undefined;
}

function Link({ href, children }: { href?: string; children?: ReactNode }) {
  if (!href) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: Link,
  // Loading a picture would tell its host what was said.
  img: ({ src, alt }) => <Link href={src}>{alt || "Picture"}</Link>,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  h1: "h3",
  h2: "h3",
};

/** "~5 gold or ~10" is not struck-out text. */
const GFM = { singleTilde: false };

/** The words alone, for a line too small for any markup. */
export const PlainText = memo(function PlainText({ text }: { text: string }) {
  return (
    <ReactMarkdown remarkPlugins={[[remarkGfm, GFM]]} allowedElements={[]} unwrapDisallowed>
      {text}
    </ReactMarkdown>
  );
});

export const Markdown = memo(function Markdown({ text }: { text: string }) {
  return (
    <div className="markdown" dir="auto">
      <ReactMarkdown remarkPlugins={[[remarkGfm, GFM]]} urlTransform={webAddress} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
