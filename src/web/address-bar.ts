import type { AddressBar } from "./page.js";
import type { GameStorage } from "./recent.js";

/** It carries the format's version. The value is an address. */
const LAST_ADDRESS = "mancala-solve-address-v1";
const GAMES = "mancala-solve-games-v1";
/** The manifest's start: a home screen opens it with no game in the address. */
const LAUNCH = "?app";
const RETRY_MS = 1000;

/** Storage may be turned off. The address is then all that there is. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function addressBar(): AddressBar {
  const last = location.search === LAUNCH && location.hash === "" && withStorage((it) => it.getItem(LAST_ADDRESS));
  if (last) history.replaceState(null, "", `#${last}`);
  // Some apps turn a link's "#" into "?" or "%23".
  const query = location.search.replace(/^\?(.*%23)?/, "");
  if (location.hash === "" && query.includes("=")) history.replaceState(null, "", linkTo(query));
  let retry: number | undefined;
  const write: AddressBar["write"] = (address, isNewEntry) => {
    clearTimeout(retry);
    withStorage((storage) => storage.setItem(LAST_ADDRESS, address));
    try {
      history[isNewEntry ? "pushState" : "replaceState"](null, "", `#${address}`);
    } catch {
      // Safari refuses more than 100 in a few seconds.
      retry = window.setTimeout(() => write(address, isNewEntry), RETRY_MS);
    }
  };
  return { read: () => location.hash.slice(1), write };
}

export const gamesStorage: GameStorage = {
  read: () => withStorage((storage) => storage.getItem(GAMES)),
  write: (text) => withStorage((storage) => storage.setItem(GAMES, text)),
};

export function linkTo(address: string): string {
  return `${location.origin}${location.pathname}#${address}`;
}
