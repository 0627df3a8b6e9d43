/** The operating system's store of secrets. Both calls throw when it is absent or locked. */
export interface KeyVault {
  get(name: string): Promise<string | undefined>;
  set(name: string, secret: string): Promise<void>;
}
