/** What a request is for and what it carries, in the player's terms. Shown in the privacy log. */
export interface Disclosure {
  purpose: string;
  contents: string;
}

/** The one way out of this process. Failures to connect are thrown as `fetch` throws them. */
export type Outbound = (disclosure: Disclosure) => typeof fetch;
