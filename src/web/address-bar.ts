import type { AddressBar } from "./page.js";

/** The address and the id of the game that was last on screen. Each key carries its format's version. */
const LAST_ADDRESS = "mancala-solve-address-v1";
const LAST_ID = "mancala-solve-id-v2";
const RETRY_MS = 1000;

/** Where storage is turned off, games last as long as the tab does. */
export function browserStorage(): Record<string, string | undefined> {
  try {
    return localStorage ?? {};
  } catch {
    return {};
  }
}

export function addressBar(storage: Record<string, string | undefined>): AddressBar {
  // Some apps turn a link's "#" into "?" or "%23".
  const query = location.search.replace(/^\?(.*%23)?/, "");
  if (location.hash === "" && query.includes("=")) history.replaceState(null, "", linkTo(query));
  let retry: number | undefined;
  const write: AddressBar["write"] = (entry, isNewEntry) => {
    const { address, id, sheet } = entry;
    clearTimeout(retry);
    try {
      history[isNewEntry ? "pushState" : "replaceState"]({ id, sheet }, "", `#${address}`);
    } catch {
      // Safari refuses more than 100 in a few seconds.
      retry = window.setTimeout(() => write(entry, isNewEntry), RETRY_MS);
    }
    try {
      if (address) Object.assign(storage, { [LAST_ADDRESS]: address, [LAST_ID]: id });
    } catch {
      // The storage is full. The person is told of that when their game fails to save.
    }
  };
  return {
    read: () => ({ address: location.hash.slice(1), id: history.state?.id, sheet: history.state?.sheet }),
    last: () => ({ address: storage[LAST_ADDRESS] ?? "", id: storage[LAST_ID] }),
    write,
    back: () => history.back(),
  };
}

export function linkTo(address: string): string {
  return `${location.origin}${location.pathname}#${address}`;
}
