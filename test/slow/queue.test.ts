import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue, QueueEvents } from "bullmq";
import { Redis } from "ioredis";
import * as v from "valibot";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { analyze } from "../../src/index.js";
import { ENVELOPE, leaseKey, PROTOCOL, QUEUE_NAME, repliesKey } from "../../src/queue/protocol.js";
import { built, CLI, ROOT, scratch, start, startCli } from "../support/cli.js";
import { withoutReviewLines } from "../support/data.js";
import { freePort, REDIS_SERVER, startRedis } from "../support/redis.js";

const { cli, json } = built;
const PASSWORD = "s3cret";
const SOON = { timeout: 30_000, interval: 25 };
const withoutStats = ({ stats, line, ...answer }) => withoutReviewLines(answer);

describe.concurrent("without a Redis", () => {
  test("a queue that is not there gets one line, without its password", async () => {
    const silent = createServer(() => {}).listen(await freePort(), "127.0.0.1");
    const runs = [
      ["worker", await freePort()],
      ["count", await freePort()],
      ["count", silent.address().port],
    ];
    for (const result of await Promise.all(
      runs.map(([command, port]) => cli(`${command} --queue redis://:${PASSWORD}@127.0.0.1:${port}`)),
    )) {
      expect(result).toEqual({
        status: 1,
        stdout: "",
        stderr: expect.stringMatching(
          /^mancala-solve: the queue at redis:\/\/127.0.0.1:\d+ cannot be reached: [^\n@]+\n$/,
        ),
      });
    }
    silent.close();
  });

  test.each([
    `--queue http://:${PASSWORD}@127.0.0.1`,
    `--queue redis://:${PASSWORD}%@127.0.0.1:1`,
    `worker redis://:${PASSWORD}@127.0.0.1 --queue x`,
    `play --queue=redis://:${PASSWORD}@127.0.0.1`,
  ])("%s is refused", async (args) => {
    expect(await cli(args)).toMatchObject({ status: 2, stderr: expect.not.stringContaining(PASSWORD) });
  });

  test.each(["worker", "count --queue"])("%s takes the address from the environment", async (command) => {
    const MANCALA_QUEUE = `redis://:${PASSWORD}@127.0.0.1:${await freePort()}`;
    const { stderr } = await start(process.execPath, [CLI, ...command.split(" ")], { MANCALA_QUEUE }).ended;
    expect(stderr).toMatch(/queue at redis:..127.0.0.1:\d+ cannot be reached/);
    expect(await cli(command)).toMatchObject({ status: 2, stderr: expect.stringContaining("MANCALA_QUEUE") });
  });

  // It runs alone, as it could be given a port that a test above is calling in plain text, believing it unused.
  test.sequential("REDISS in capitals speaks TLS, with the server's name and without the password", async () => {
    const server = createServer().listen(await freePort(), "localhost");
    await once(server, "listening");
    const running = cli(`count --queue REDISS://:${PASSWORD}@localhost:${server.address().port}`);
    const [socket] = await once(server, "connection");
    const [hello] = await once(socket, "data");
    socket.destroy();
    server.close();
    const TLS_HANDSHAKE = 22;
    expect([hello[0], hello.includes("localhost"), hello.includes(PASSWORD)]).toEqual([TLS_HANDSHAKE, true, false]);
    expect((await running).status).toBe(1);
  });

  test("nothing of the queue is loaded unless it is asked for", async () => {
    const { stderr } = await start(process.execPath, [CLI, "analyze", "--seeds", "1"], { NODE_DEBUG: "esm,module" })
      .ended;
    expect(stderr).toContain("commander");
    expect(stderr).not.toMatch(/node_modules.(bullmq|ioredis|valibot|papaparse)/);
  });
});

describe.skipIf(!REDIS_SERVER)("with a Redis", () => {
  const children = [];
  let port;
  let url;
  let server;
  let redis;

  async function startWorker(address = url) {
    const worker = startCli(`worker --queue ${address} --workers 1 --memory 128M --no-cache`);
    children.push(worker.child);
    await worker.printed(/Taking jobs/);
    return worker;
  }
  async function stop({ child, ended }, signal) {
    child.kill(signal);
    return ended;
  }
  /** The searches run as the user of docs/many-machines.md, who has only the commands that it lists. */
  function startServer() {
    const [, user] = /ACL SETUSER (.*?)```/s.exec(readFileSync(join(ROOT, "docs", "many-machines.md"), "utf8"));
    return startRedis(port, "--user", ...user.replace("PASSWORD", PASSWORD).trim().split(/\s+/));
  }
  const active = () => redis.llen(`bull:${QUEUE_NAME}:active`);
  const jobKeys = async () => (await redis.keys(`bull:${QUEUE_NAME}:*-*-*`)).length;

  beforeAll(async () => {
    port = await freePort();
    url = `redis://mancala:${PASSWORD}@127.0.0.1:${port}`;
    server = await startServer();
    redis = new Redis(port, "127.0.0.1", { maxRetriesPerRequest: null }).on("error", () => {});
  });
  afterAll(() => {
    redis.disconnect();
    for (const child of [...children, server.child]) child.kill("SIGKILL");
  });

  test("a wrong password is named as the cause", async () => {
    expect((await cli(`count --queue ${url.replace(PASSWORD, "other")}`)).stderr).toMatch(
      /^[^\n]*password is missing or wrong\n$/,
    );
  });

  test.each([
    ["denies EVAL", ["--user", "default", "on", "nopass", "~*", "&*", "+@all", "-eval"], "", /NOPERM.*'eval'/],
    ["is full", ["--maxmemory", "1"], "", /OOM command not allowed/],
    ["is a cluster", ["--cluster-enabled", "yes", "--cluster-port", "0"], "", /Redis Cluster, which is not supported/],
    ["has no such database", [], "/99", /DB index is out of range/],
  ])("a Redis that %s gets one line on both sides", async (_name, args, path, reason) => {
    const own = await freePort();
    const { child } = await startRedis(own, ...args.map((arg) => (arg === "0" ? String(own - 1) : arg)));
    onTestFinished(() => child.kill("SIGKILL"));
    const runs = ["worker", "count --exact"].map((command) =>
      cli(`${command} --queue redis://127.0.0.1:${own}${path}`),
    );
    for (const { status, stderr } of await Promise.all(runs))
      expect([status, stderr.split("\n")]).toEqual([1, [expect.stringMatching(reason), ""]]);
  });

  async function ownRedis(...args) {
    const own = await freePort();
    const { child } = await startRedis(...args.map((arg) => (arg === "PORT" ? own : arg)));
    onTestFinished(() => child.kill("SIGKILL"));
    return own;
  }

  test("a Redis without CLIENT has its workers counted, and one that evicts gets a note", async () => {
    const own = `redis://127.0.0.1:${await ownRedis("PORT", "--rename-command", "CLIENT", "", "--maxmemory-policy", "allkeys-lru")}`;
    const { status, stderr } = await cli(`analyze --file - --time 1.5 --queue ${own}`, "1,1/0/1,1/0\n");
    expect([status, stderr]).toEqual([
      3,
      expect.stringMatching(/^mancala-solve: [^\n]*noeviction.*waiting for a worker.*no worker came/s),
    ]);
    const workers = await Promise.all([startWorker(own), startWorker(own)]);
    const { answer } = await json(`count --seeds 6 --no-cache --queue ${own}`);
    expect(answer).toMatchObject({ turns: 7_657_399, stats: { workers: 2 } });
    await Promise.all(workers.map((worker) => stop(worker, "SIGINT")));
  });

  test("a long file runs in a small Redis, for a user without the dangerous commands", async () => {
    const user = ["--user", "default", "on", "nopass", "~*", "+@all", "-@dangerous"];
    const own = `redis://127.0.0.1:${await ownRedis("PORT", "--maxmemory", "6mb", ...user)}`;
    const worker = await startWorker(own);
    const { status, stdout } = await cli(
      `analyze --file - --csv --queue ${own}`,
      "1,2,1,2/0/2,1,2,1/0\n".repeat(20_000),
    );
    expect([status, stdout.split("\n").length]).toEqual([0, 20_002]);
    await stop(worker, "SIGINT");
  });

  test("a file with a short time outlasts a restart of Redis", async () => {
    const worker = await startWorker();
    const { child, printed, ended } = startCli(`analyze --file - --json --time 0.2 --queue ${url}`);
    child.stdin.write("1,1/0/1,1/0\n");
    await printed(/value/);
    // The worker is held back, so that the coordinator is the first to see the empty server.
    worker.child.kill("SIGSTOP");
    await stop(server, "SIGKILL");
    server = await startServer();
    child.stdin.end("2,1/0/1,1/0\n");
    await expect.poll(jobKeys, SOON).toBe(1);
    await sleep(1100);
    worker.child.kill("SIGCONT");
    const { status, stdout } = await ended;
    expect([status, stdout.match(/"inputLine"/g).length]).toEqual([0, 2]);
    await stop(worker, "SIGINT");
  });

  test("a file's rows tell the workers how many are to come", async () => {
    const path = join(scratch(), "boards.txt");
    writeFileSync(path, "1,1/0/1,1/0\n".repeat(50_000));
    const coordinator = startCli(`analyze --file ${path} --exact --queue ${url}`);
    const queue = new Queue(QUEUE_NAME, { connection: redis });
    const requests = async () => (await queue.getWaiting()).flatMap(({ data }) => v.parse(ENVELOPE, data).requests);
    await expect.poll(async () => (await requests()).length, SOON).toBeGreaterThan(0);
    expect((await requests())[0]).toHaveProperty("positionsToCome");
    await Promise.all([stop(coordinator, "SIGINT"), queue.close()]);
    await redis.flushall();
  });

  test("a Redis that wants a client certificate gets one, or says how to give it", async () => {
    const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(scratch(), name));
    const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"];
    execFileSync(
      "openssl",
      ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-out", cert, "-keyout", key, ...subject],
      { stdio: "ignore" },
    );
    const port = await ownRedis(
      0,
      "--tls-port",
      "PORT",
      "--tls-cert-file",
      cert,
      "--tls-key-file",
      key,
      "--tls-ca-cert-file",
      cert,
    );
    const own = `rediss://127.0.0.1:${port}?ca=${cert}`;
    for (const address of [own, own.replace(/\?.*/, "")]) {
      expect(await cli(`count --queue ${address}`)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("?cert=FILE&key=FILE"),
      });
    }
    const worker = await startWorker(`${own}&cert=${cert}&key=${key}`);
    const { answer } = await json(`analyze --pits 4 --seeds 3 --no-cache --queue ${own}&cert=${cert}&key=${key}`);
    expect(answer.value).toBe(6);
    await stop(worker, "SIGINT");
  });

  test("a Redis that fills up ends a search with its reason", async () => {
    const coordinator = startCli(`count --seeds 6 --exact --no-cache --queue ${url}`);
    await expect.poll(jobKeys, SOON).toBe(1);
    await redis.config("SET", "maxmemory", 1);
    const { status, stderr } = await coordinator.ended;
    await redis.config("SET", "maxmemory", 0);
    await redis.flushall();
    expect([status, stderr]).toEqual([1, expect.stringMatching(/Redis says: OOM/)]);
  });

  test("a worker on another database is no worker, and a file waits for one only for its time", async () => {
    const worker = await startWorker();
    const { status, stderr } = await cli(`analyze --file - --time 1.5 --queue ${url}/3`, "1,1/0/1,1/0\n");
    expect([status, stderr]).toEqual([3, expect.stringMatching(/--queue redis:\S+\/3\n.*no worker came in 3 s/)]);
    await stop(worker, "SIGINT");
  });

  test("a search waits for a worker and says so, and one that is killed leaves nothing behind", async () => {
    const abandoned = startCli(`count --pits 8 --seeds 8 --exact --no-cache --queue ${url}`);
    await expect.poll(jobKeys, SOON).toBe(1);
    await stop(abandoned, "SIGKILL");
    // The lease would lapse by itself in ten seconds.
    await redis.del(await redis.keys(leaseKey("*")));

    const coordinator = startCli(`count --seeds 6 --json --queue ${url}`);
    await new Promise((resolve) => coordinator.child.stderr.once("data", resolve));
    const worker = await startWorker();
    const { stdout, stderr } = await coordinator.ended;
    expect([JSON.parse(stdout).turns, stderr]).toEqual([
      7_657_399,
      expect.stringMatching(/^mancala-solve: waiting for a worker[^\n@]*\n$/),
    ]);
    expect(await stop(worker, "SIGTERM")).toMatchObject({ status: 143, stderr: "" });
    expect(await jobKeys()).toBe(0);
  });

  test("searches that share two workers give the answers that they give alone", async () => {
    const workers = await Promise.all([startWorker(), startWorker()]);
    const journal = join(scratch(), "journal.jsonl");
    const boards = `${Array.from({ length: 60 }, (_, row) => `${1 + (row % 7)},${row % 5},2/0/1,${row % 3},3/1`).join("\n")}\nx1\n3,2,254/0/1,1,1/0\n`;
    const commands = [
      "analyze --pits 5 --seeds 4 --best",
      "--seeds 6",
      "count --seeds 6",
      "review --pits 4 --seeds 3 --moves 1,2",
      "analyze --file -",
      "--file - --zero-based",
    ];
    const run = (flags) =>
      Promise.all(commands.map((command, index) => json(`${command} --no-cache --exact ${flags(index)}`, boards)));
    const queued = await run((index) => `--queue ${url} ${index === 0 ? `--journal ${journal}` : ""}`);
    const alone = await run(() => "");
    const summary = ({ status, answers }) => [status, answers.map(withoutStats)];
    expect(queued.map(summary)).toEqual(alone.map(summary));
    expect(queued[2].answer.stats).toMatchObject({ workers: 2, jobs: expect.toSatisfy((jobs) => jobs > 2) });
    expect(readFileSync(journal, "utf8")).not.toContain(PASSWORD);
    expect((await analyze({ pits: 4, seeds: 3, queue: url, cache: false })).value).toBe(6);
    expect((await json(`verify ${journal} --no-cache --queue ${url}`)).answer).toMatchObject({ holds: true });
    await expect.poll(jobKeys, SOON).toBe(0);
    await Promise.all(workers.map((worker) => stop(worker, "SIGINT")));
  });

  test("a killed worker, a restarted Redis and a result that comes twice change no count", async () => {
    const first = await startWorker();
    const coordinator = startCli(`count --seeds 7 --exact --json --no-cache --queue ${url}`);
    const monitor = await redis.monitor();
    const [key, reply] = await new Promise((resolve) =>
      monitor.on("monitor", (_time, [command, ...args]) => {
        if (command === "rpush" && args[0].startsWith(repliesKey("")) && args[1].includes('"part"')) resolve(args);
      }),
    );
    monitor.disconnect();
    await redis.rpush(key, reply);

    await stop(server, "SIGKILL");
    server = await startServer();
    await expect.poll(active, SOON).toBe(1);
    await stop(first, "SIGKILL");
    const second = await startWorker();
    const { status, stdout, stderr } = await coordinator.ended;
    expect([status, JSON.parse(stdout).turns]).toEqual([0, 159_511_109]);
    expect(stderr).toMatch(/is lost.*is back/s);
    await stop(second, "SIGINT");
  });

  test("a worker refuses what it does not understand, and goes on", async () => {
    const worker = await startWorker();
    const [queue, events] = [
      new Queue(QUEUE_NAME, { connection: redis }),
      new QueueEvents(QUEUE_NAME, { connection: redis, lastEventId: "0-0" }),
    ];
    const rules = { sowing: "single", capture: "both", leftovers: "owner", emptyRow: "end" };
    const job = {
      kind: "probe",
      rules,
      position: "1,1/0/1,1/0",
      beta: 0,
      budget: 1000,
      estimateNodes: 0,
      expectedNodes: 0,
    };
    const reasonFor = async (data) => {
      const failed = new Promise((resolve) =>
        events.on("failed", ({ jobId, failedReason }) => jobId === id && resolve(failedReason)),
      );
      const id = `bad${Math.random()}`;
      await queue.add("work", data, { jobId: id });
      return failed;
    };
    const envelope = { protocol: PROTOCOL, coordinator: "test" };
    expect(await reasonFor({ ...envelope, protocol: PROTOCOL + 1, requests: [{ call: "job", job }] })).toMatch(
      /same version/,
    );
    expect(await reasonFor("text")).toMatch(/refused/);
    for (const change of [
      { position: "1,999/0/1,1/0" },
      { position: "0,0/0/1,1/0" },
      { beta: 1e9 },
      { kind: "other" },
      { rules: {} },
    ]) {
      expect(await reasonFor({ ...envelope, requests: [{ call: "job", job: { ...job, ...change } }] })).toMatch(
        /refused a job: requests.0.job/,
      );
    }
    expect((await json(`count --seeds 6 --queue ${url}`)).answer.turns).toBe(7_657_399);
    await Promise.all([queue.close(), events.close(), stop(worker, "SIGINT")]);
  });
});
