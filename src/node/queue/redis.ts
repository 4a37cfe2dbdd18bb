import { setTimeout } from "node:timers/promises";
import { Redis } from "ioredis";
import { InputError } from "../../game/errors.js";

const CONNECT_MS = 4000;
const RETRY_MS = 300;
const PARTING_MS = 500;

export interface Connection {
  redis: Redis;
  /** The server's address without its user and password. It is the only form that is ever shown. */
  address: string;
}

/** Fails within seconds if the server is not there. Once connected, it waits out any absence. */
export async function connect(url: string, onNote?: (note: string) => void): Promise<Connection> {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (
    !parsed?.hostname ||
    !/^rediss?:$/.test(parsed.protocol) ||
    !/^\/?\d*$/.test(parsed.pathname) ||
    parsed.search ||
    parsed.hash
  ) {
    throw new InputError(
      "option",
      "the queue must be an address such as redis://HOST:PORT, with any password percent-encoded",
    );
  }
  const address = `${parsed.protocol}//${parsed.host}`;
  let hasConnected = false;
  let isUp = false;
  let failure: NodeJS.ErrnoException | undefined;
  // BullMQ needs commands to wait for a lost connection, not to fail.
  const redis = new Redis(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => (hasConnected ? RETRY_MS : null),
  });
  redis.on("error", (error) => {
    failure = error;
  });
  redis.on("ready", () => {
    if (hasConnected) onNote?.(`the queue at ${address} is back`);
    isUp = true;
  });
  redis.on("reconnecting", () => {
    if (isUp) onNote?.(`the queue at ${address} is lost; waiting for it`);
    isUp = false;
  });
  hasConnected =
    (await within(
      CONNECT_MS,
      redis.connect().then(() => redis.ping()),
    )) !== undefined;
  if (hasConnected) return { redis, address };
  redis.disconnect();
  const isAboutPassword = /NOAUTH|WRONGPASS|AUTH/.test(failure?.message ?? "");
  const reason = isAboutPassword
    ? "its password is missing or wrong"
    : (failure?.code ?? "no Redis server answers there");
  throw new Error(`the queue at ${address} cannot be reached: ${reason}`);
}

/** What `work` gives, or nothing if it fails or takes longer than `ms`. A command waits for ever while Redis is away. */
export async function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  const timer = new AbortController();
  const result = await Promise.race([work, setTimeout(ms, undefined, { signal: timer.signal })]).catch(() => undefined);
  timer.abort();
  return result;
}

/** Lets the last commands go out if they can, and hangs up. */
export async function hangUp(redis: Redis, parting: () => Promise<unknown>): Promise<void> {
  await within(PARTING_MS, parting());
  redis.disconnect();
}
