export type SqlValue = string | number | null | Uint8Array;
export type Statement = [sql: string, ...params: SqlValue[]];

/** Statements run in the order in which they were asked for, off the event loop. */
export interface Database {
  all<Row>(...statement: Statement): Promise<Row[]>;
  get<Row>(...statement: Statement): Promise<Row | undefined>;
  /** Resolves to the number of rows changed, once they are safely on disk. */
  run(...statement: Statement): Promise<number>;
  /** All or nothing. */
  transaction(statements: Statement[]): Promise<void>;
}

/** Ids are unique across all areas. A released migration is never changed. */
export interface Migration {
  id: number;
  name: string;
  sql: string;
}

export type MediaKind = "recording" | "picture";

export interface Media {
  bytes: Uint8Array;
  mediaType: string;
}

export interface MediaStore {
  put(kind: MediaKind, id: string, media: Media): Promise<void>;
  get(kind: MediaKind, id: string): Promise<Media | undefined>;
  remove(kind: MediaKind, ids: string[]): Promise<void>;
}
