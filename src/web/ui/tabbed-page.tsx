import "./tabbed-page.css";
import { Tabs } from "radix-ui";
import type { ComponentType, ReactNode } from "react";
import { navigate, useRoute } from "../route.ts";

interface Props {
  title: string;
  help: string;
  className?: string;
  sections: { id: string; label: string; Content: ComponentType }[];
  /** Shown under the tabs, whichever is open. */
  children?: ReactNode;
}

export function TabbedPage({ title, help, className = "", sections, children }: Props) {
  const { view, section } = useRoute();
  return (
    <Tabs.Root
      className={`page stack ${className}`}
      value={(sections.find(({ id }) => id === section) ?? sections[0])?.id}
      onValueChange={(id) => navigate(view, id)}
    >
      <header className="stack tight">
        <h1>{title}</h1>
        <p className="help">{help}</p>
      </header>
      <Tabs.List className="tabs" aria-label={title}>
        {sections.map(({ id, label }) => (
          <Tabs.Trigger key={id} value={id}>
            {label}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {children}
      {sections.map(({ id, Content }) => (
        <Tabs.Content key={id} value={id} className="tab-panel stack">
          <Content />
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
