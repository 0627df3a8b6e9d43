import { create } from "zustand";

export type Connection = "connecting" | "online" | "reconnecting" | "unauthorised";

export const useConnection = create<Connection>(() => "connecting");
export const setConnection = (connection: Connection) => useConnection.setState(connection, true);
export const useOnline = () => useConnection((connection) => connection === "online");
