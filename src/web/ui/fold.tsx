import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

export function Fold({ title, children }: { title: string; children: ReactNode }) {
  return (
    <details className="fold">
      <summary>
        <ChevronRight /> {title}
      </summary>
      {children}
    </details>
  );
}
