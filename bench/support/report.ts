export interface Table {
  title: string;
  columns: string[];
  rows: (string | number)[][];
}

export const inMs = (ms: number): string => `${Math.round(ms).toLocaleString("en")} ms`;
export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
export const outOf = (count: number, total: number): string => `${count} of ${total}`;

export function asMarkdown({ title, columns, rows }: Table): string {
  const lines = [columns, columns.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  return `### ${title}\n\n${lines.join("\n")}\n`;
}
