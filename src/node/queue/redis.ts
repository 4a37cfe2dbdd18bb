import { isIP } from "node:net";
import { setTimeout } from "node:timers/promises";
import { Redis, type RedisOptions } from "ioredis";
import { InputError, printable } from "../../game/errors.js";
import { QUEUE_NAME } from "./protocol.js";

const CONNECT_MS = 4000;
const RETRY_MS = 300;
const PARTING_MS = 500;
const USUAL_PORT = 6379;
/** Replies that only say to come back later. */
const PASSING = /^(LOADING|BUSY|TRYAGAIN|MASTERDOWN|UNBLOCKED) /;

export interface Connection {
  redis: Redis;
  /** The server's address without its user and password. It is the only form that is ever shown. */
  address: string;
  /** The line to tell if Redis has refused a command for good. Any other fault is the connection's, which tells of its own. */
  refusalIn(error: unknown): Error | undefined;
}

/** ioredis reads an address by rules of its own, under which REDISS:// has no TLS, so it is given only the parts. */
function readAddress(url: string): { address: string; options: RedisOptions & { db: number } } {
  try {
    const { protocol, host, hostname, port, pathname, search, hash, username, password } = new URL(url);
    if (hostname && /^rediss?:$/.test(protocol) && /^\/?\d{0,9}$/.test(pathname) && !search && !hash) {
      const [name, db] = [hostname.replace(/^\[|\]$/g, ""), Number(pathname.slice(1))];
      const [user, secret] = [username, password].map((part) => decodeURIComponent(part) || undefined);
      const tls = protocol === "rediss:" ? { servername: isIP(name) ? undefined : name } : undefined;
      return {
        address: `${protocol}//${host}${db > 0 ? `/${db}` : ""}`,
        options: { host: name, port: Number(port || USUAL_PORT), db, username: user, password: secret, tls },
      };
    }
  } catch {
    // It is no URL, or has a stray %.
  }
  const why = "the queue must be an address such as redis://HOST:PORT, with any password percent-encoded (% as %25)";
  throw new InputError("option", why);
}

function reasonIn(error: unknown): string | undefined {
  const isReply = error instanceof Error && error.name === "ReplyError" && !PASSING.test(error.message);
  return isReply ? printable(error.message.replace(/ script: .*/s, "")) : undefined;
}

/** Tries each kind of command that the queue needs. Gives the reason why it cannot work here, if there is one. */
async function objectionTo(redis: Redis, db: number): Promise<string | undefined> {
  if (/^cluster_enabled:1/m.test(await redis.info()))
    return "it is a Redis Cluster, which is not supported; use a single server";
  // ioredis carries on in database 0 if it cannot have this one.
  if (db > 0) await redis.select(db);
  await Promise.all([
    redis.set(`${QUEUE_NAME}:trial`, "", "PX", 1),
    redis.eval("return 1", 1, `bull:${QUEUE_NAME}:id`),
  ]);
  return undefined;
}

/** Fails within seconds if the server is not there, or will not do. Once connected, it waits out any absence. */
export async function connect(url: string, onNote?: (note: string) => void): Promise<Connection> {
  const { address, options } = readAddress(url);
  let hasConnected = false;
  let isUp = false;
  let failure: NodeJS.ErrnoException | undefined;
  const redis = new Redis({
    ...options,
    lazyConnect: true,
    // Its own check prints a warning where INFO is denied, and goes on.
    enableReadyCheck: false,
    // BullMQ needs commands to wait for a lost connection, not to fail.
    maxRetriesPerRequest: null,
    retryStrategy: () => (hasConnected ? RETRY_MS : null),
  });
  redis.on("error", (error) => {
    failure ??= error;
  });
  redis.on("ready", () => {
    if (hasConnected) onNote?.(`the queue at ${address} is back`);
    isUp = true;
  });
  redis.on("reconnecting", () => {
    if (isUp) onNote?.(`the queue at ${address} is lost; waiting for it`);
    isUp = false;
  });
  const trial = redis.connect().then(async () => ({ objection: await objectionTo(redis, options.db) }));
  trial.catch((error) => {
    failure ??= error;
  });
  const result = await within(CONNECT_MS, trial);
  const unusable = (why: string): Error => new Error(`the queue at ${address} cannot be used: ${why}`);
  const refusalIn = (error: unknown): Error | undefined => {
    const reason = reasonIn(error);
    return reason === undefined ? undefined : unusable(`Redis says: ${reason}`);
  };
  hasConnected = result !== undefined && result.objection === undefined;
  if (hasConnected) return { redis, address, refusalIn };
  redis.disconnect();
  if (result?.objection) throw unusable(result.objection);
  const unreached = (why: string): Error => new Error(`the queue at ${address} cannot be reached: ${why}`);
  if (/NOAUTH|WRONGPASS|AUTH/.test(failure?.message ?? "")) throw unreached("its password is missing or wrong");
  throw refusalIn(failure) ?? unreached(failure?.code ?? "no Redis server answers there");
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
