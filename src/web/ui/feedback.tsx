import "./feedback.css";
import type { UseQueryResult } from "@tanstack/react-query";
import { Info, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

interface BannerProps {
  tone?: "notice" | "error";
  icon?: LucideIcon;
  actions?: ReactNode;
  children: ReactNode;
}

export function Banner({ tone = "notice", icon, actions, children }: BannerProps) {
  const Icon = icon ?? (tone === "error" ? TriangleAlert : Info);
  return (
    <div className="banner" data-tone={tone} role={tone === "error" ? "alert" : "status"}>
      <Icon />
      <p>{children}</p>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

export const Spinner = () => <LoaderCircle className="spinner" />;

export function Loading({ children = "Loading…" }: { children?: string }) {
  return (
    <p className="loading" role="status">
      <Spinner /> {children}
    </p>
  );
}

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
}) {
  return (
    <div className="empty">
      <Icon />
      <strong>{title}</strong>
      <p className="help">{children}</p>
    </div>
  );
}

export function QueryError({ query }: { query: UseQueryResult }) {
  const retry = (
    <button type="button" className="button small" onClick={() => query.refetch()}>
      Try again
    </button>
  );
  return (
    <Banner tone="error" actions={retry}>
      {query.error?.message}
    </Banner>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  loading?: string;
  children: (data: Data) => ReactNode;
}

/** Data that was loaded once stays on show through a failed refresh. */
export function Loaded<Data>({ query, loading, children }: LoadedProps<Data>) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <QueryError query={query} /> : <Loading>{loading}</Loading>;
}

export function ErrorText({ error, id }: { error: Error | null; id?: string }) {
  if (!error) return null;
  return (
    <p className="error-text" role="alert" id={id}>
      {error.message}
    </p>
  );
}
