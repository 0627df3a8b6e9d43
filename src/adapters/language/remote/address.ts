import { BlockList, isIP } from "node:net";

const OWN_NETWORKS = new BlockList();
// The last is the shared range, which Tailscale uses.
for (const range of [
  "0.0.0.0/8",
  "127.0.0.0/8",
  "10.0.0.0/8",
  "172.16.0.0/12",
  "192.168.0.0/16",
  "169.254.0.0/16",
  "100.64.0.0/10",
]) {
  const [network = "", prefix] = range.split("/");
  OWN_NETWORKS.addSubnet(network, Number(prefix));
}
OWN_NETWORKS.addAddress("::1", "ipv6");
OWN_NETWORKS.addSubnet("fc00::", 7, "ipv6");
OWN_NETWORKS.addSubnet("fe80::", 10, "ipv6");

/** Whether the address is this computer or another on the player's own network. */
export function isOwnNetwork(address: string): boolean {
  const host = new URL(address).hostname.replace(/^\[|\]$/g, "");
  if (isIP(host)) return OWN_NETWORKS.check(host, isIP(host) === 6 ? "ipv6" : "ipv4");
  return !host.includes(".") || /\.(localhost|local|lan|internal|home\.arpa)$/.test(host);
}

/** Where the API may be, likeliest first, given an address as someone typed or pasted it. */
export function apiRoots(address: string): string[] {
  const { origin, pathname } = new URL(address);
  const path = pathname.replace(/\/+$/, "").replace(/\/(chat\/completions|models)$/, "");
  if (path === "") return [`${origin}/v1`, origin];
  return [origin + path, origin + (path.endsWith("/v1") ? path.slice(0, -"/v1".length) : `${path}/v1`)];
}
