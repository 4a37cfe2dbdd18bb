import { existsSync, readFileSync } from "node:fs";
import { isIP } from "node:net";
import { setTimeout } from "node:timers/promises";
import type { Redis, RedisOptions } from "ioredis";
import { InputError, printable, quoted } from "../game/errors.js";
import { ioredis } from "./packages.js";
import { QUEUE_NAME } from "./protocol.js";

const CONNECT_MS = 4000;
const RETRY_MS = 300;
const PARTING_MS = 500;
/** A worker is counted for this long after each heartbeat. */
export const HEARTBEAT_LIFE_MS = 3000;
const WORKERS_KEY = `${QUEUE_NAME}:workers`;
const USUAL_PORT = 6379;
/** Replies that only say to come back later. */
const PASSING = /^(LOADING|BUSY|TRYAGAIN|MASTERDOWN|UNBLOCKED) /;

export interface Connection {
  redis: Redis;
  /** For BullMQ. Its own check of the server is skipped, as that prints its warnings to the console. */
  bullOptions: { connection: Redis; skipVersionCheck: true };
  /** The server's address without its user and password. It is the only form that is ever shown. */
  address: string;
  /** The error to report if Redis has refused a command for good. A lost connection is not one, as it is waited out. */
  refusalIn(error: unknown): Error | undefined;
}

/** ioredis reads an address by rules of its own, under which REDISS:// has no TLS, so it is given only the parts. */
function readAddress(url: string): { address: string; options: RedisOptions & { db: number } } {
  const refuse = (why: string): InputError =>
    new InputError("option", `the queue must be an address such as redis://HOST:PORT${why}`);
  const { protocol, host, hostname, port, pathname, searchParams, hash, username, password } = URL.canParse(url)
    ? new URL(url)
    : new URL("x:");
  if (
    !hostname ||
    !/^rediss?:$/.test(protocol) ||
    !/^\/?\d{0,9}$/.test(pathname) ||
    hash ||
    /%(?![\da-f]{2})/i.test(url)
  ) {
    throw refuse(", with any password percent-encoded (% as %25)");
  }
  const [name, db] = [hostname.replace(/^\[|\]$/g, ""), Number(pathname.slice(1))];
  const files = [...searchParams].map(([option, path]) => {
    if (protocol !== "rediss:" || !/^(cert|key|ca)$/.test(option))
      throw refuse("; only rediss:// takes options: ?cert=FILE&key=FILE&ca=FILE");
    if (!existsSync(path))
      throw new InputError("option", `the queue's ${option} file ${quoted(path, 200)} does not exist`);
    return [option, readFileSync(path)];
  });
  const tls =
    protocol === "rediss:" ? { servername: isIP(name) ? undefined : name, ...Object.fromEntries(files) } : undefined;
  const [user, secret] = [username, password].map((part) => decodeURIComponent(part) || undefined);
  return {
    address: `${protocol}//${host}${db > 0 ? `/${db}` : ""}`,
    options: { host: name, port: Number(port || USUAL_PORT), db, username: user, password: secret, tls },
  };
}

function reasonIn(error: unknown): string | undefined {
  const isReply = error instanceof Error && error.name === "ReplyError" && !PASSING.test(error.message);
  return isReply ? printable(error.message.replace(/ script: .*/s, "")) : undefined;
}

/** Tries each kind of command that the queue needs. Gives the reason why it cannot work here, if there is one. */
async function objectionTo(redis: Redis, db: number, onNote?: (note: string) => void): Promise<string | undefined> {
  // INFO only makes the messages clearer, and many servers deny it.
  const info = await redis.info().catch(() => "");
  const [, policy] = /^maxmemory_policy:(?!noeviction)(\S+)/m.exec(info) ?? [];
  if (policy)
    onNote?.(
      `Redis may evict the queue's jobs, which are then done again; set its maxmemory-policy to noeviction, not ${policy}`,
    );
  if (/^redis_version:[1-4]\./m.test(info)) return "it needs Redis 5 or later";
  if (/^cluster_enabled:1/m.test(info)) return "it is a Redis Cluster, which is not supported; use a single server";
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
  const redis = new ioredis.Redis({
    ...options,
    lazyConnect: true,
    // ioredis's own check prints a warning where INFO is denied, and goes on.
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
  const trial = redis.connect().then(async () => ({ objection: await objectionTo(redis, options.db, onNote) }));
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
  if (hasConnected) return { redis, bullOptions: { connection: redis, skipVersionCheck: true }, address, refusalIn };
  redis.disconnect();
  if (result?.objection) throw unusable(result.objection);
  const unreached = (why: string): Error => new Error(`the queue at ${address} cannot be reached: ${why}`);
  if (/NOAUTH|WRONGPASS|AUTH/.test(failure?.message ?? "")) throw unreached("its password is missing or wrong");
  const code = failure?.code ?? (/closed/.test(failure?.message ?? "") ? "ECONNRESET" : "");
  if (options.tls && /ECONNRESET|EPIPE|ALERT|CERT|SIGNATURE/.test(code)) {
    throw unreached(
      `TLS failed (${code}); add ?cert=FILE&key=FILE to the address if Redis wants a client certificate, and ca=FILE for a private authority`,
    );
  }
  throw refusalIn(failure) ?? unreached(failure?.code ?? "no Redis server answers there");
}

/** What `work` gives, or nothing if it fails or takes longer than `ms`. A command waits for ever while Redis is away. */
async function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  const timer = new AbortController();
  const result = await Promise.race([work, setTimeout(ms, undefined, { signal: timer.signal })]).catch(() => undefined);
  timer.abort();
  return result;
}

/** The server's clock in milliseconds. Heartbeats go by it, as the machines' own clocks may differ. */
async function serverTime(redis: Redis): Promise<number> {
  const [seconds, microseconds] = await redis.time();
  return 1000 * Number(seconds) + Math.floor(Number(microseconds) / 1000);
}

/** Adds a worker to the set of live workers for a few seconds. With `isThere` false, it removes the worker. */
export async function heartbeat(redis: Redis, worker: string, isThere: boolean): Promise<void> {
  const now = await serverTime(redis);
  const beat = isThere ? redis.zadd(WORKERS_KEY, now + HEARTBEAT_LIFE_MS, worker) : redis.zrem(WORKERS_KEY, worker);
  await Promise.all([beat, redis.zremrangebyscore(WORKERS_KEY, 0, now), redis.pexpire(WORKERS_KEY, HEARTBEAT_LIFE_MS)]);
}

export async function countWorkers(redis: Redis): Promise<number> {
  return redis.zcount(WORKERS_KEY, await serverTime(redis), "+inf");
}

/** Lets the last commands go out if they can, and hangs up. */
export async function hangUp(redis: Redis, parting: () => Promise<unknown>): Promise<void> {
  await within(PARTING_MS, parting());
  redis.disconnect();
}
