import { once } from "node:events";
import { connect, createServer } from "node:net";
import { createInterface } from "node:readline";
import { describe, expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import { reportOn } from "../../src/cli/match/games.js";
import { scoreOf } from "../../src/cli/match/score.js";
import { Engine } from "../../src/engine/engine.js";
import { makeGame } from "../../src/game/game.js";
import { leadOf } from "../../src/game/position.js";
import { replay } from "../../src/index.js";
import { makeBoard, makeCommand, parseBoard, parseCommand } from "../../src/kgp/commands.js";
import { nodeHost } from "../../src/node/host.js";
import { built, CLI, start, startCli } from "../support/cli.js";

const { cli } = built;
const HOST = "127.0.0.1";
const SMALL = "--no-cache --memory 32M --workers 1";
const HUGE = `<12,0,0,${Array(24).fill(12)}>`;

/** One end of a connection, driven by a test. */
function peerOn(socket) {
  onTestFinished(() => socket.destroy());
  socket.on("error", () => {});
  const lines = createInterface(socket)
    .on("error", () => {})
    [Symbol.asyncIterator]();
  const heard = [];
  return {
    socket,
    heard,
    send: (...commands) => socket.writable && socket.write(commands.map((command) => `${command}\r\n`).join("")),
    async until(pattern) {
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        heard.push(line.value);
        if (pattern.test(line.value)) return line.value;
      }
      return undefined;
    },
  };
}

async function serveClient(flags = "") {
  const server = createServer();
  await once(server.listen(0, HOST), "listening");
  const { child, ended } = startCli(`kgp --host ${HOST} --port ${server.address().port} ${SMALL} ${flags}`);
  onTestFinished(() => child.kill());
  const [socket] = await once(server, "connection");
  server.close();
  return { ...peerOn(socket), ended };
}

async function startMatch(flags) {
  const { child, ended } = startCli(`match --port 0 --json ${SMALL} ${flags}`);
  onTestFinished(() => child.kill());
  const [line] = await once(child.stderr, "data");
  const result = ended.then((run) => ({ ...run, answer: JSON.parse(run.stdout) }));
  return { port: Number(/:(\d+)\./.exec(line)[1]), result };
}

/** A client that answers each state with the lines that `reply` gives. */
async function playWith(flags, reply) {
  const { port, result } = await startMatch(`--pits 3 --seeds 2 ${flags}`);
  const client = peerOn(connect(port, HOST));
  await client.until(/kgp 1/);
  client.send('set info:name "An agent"', "mode freeplay");
  for (let line = await client.until(/state|ping/); line; line = await client.until(/state|ping/)) {
    const { id, name, args } = parseCommand(line);
    client.send(...(name === "ping" ? [`@${id} pong`] : reply(id, parseBoard(args[0]), client)));
  }
  return { ...(await result), heard: client.heard };
}

const firstLegal = (position) => position.findIndex((seeds) => seeds > 0) + 1;

test("commands and boards are read as the specification writes them", () => {
  const command = { id: "4", reference: "2", name: "set", args: ["info:name", 'a "b" \\ c'] };
  expect(parseCommand(makeCommand(command))).toEqual(command);
  expect(parseCommand("  @7 move 3 \r")).toMatchObject({ id: undefined, reference: "7", name: "move", args: ["3"] });
  expect(parseBoard("<3,10,2,1,2,3,4,5,6>")).toEqual([1, 2, 3, 10, 4, 5, 6, 2]);
  expect(makeBoard([1, 2, 3, 10, 4, 5, 6, 2])).toBe("<3,10,2,1,2,3,4,5,6>");
  expect(parseBoard("<3,0,0,1,2>")).toBeUndefined();
});

describe("kgp", () => {
  test("greets, answers several states by their ids, and yields once it is sure", async () => {
    const server = await serveClient();
    server.send("kgp 1 0 0", `2 state ${HUGE}`, "4 state <4,0,0,3,3,3,3,3,3,3,3>", "6 ping");
    await server.until(/@4 yield/);
    expect(server.heard.filter((line) => /@4 move/.test(line)).at(-1)).toMatch(/move 2$/);
    expect(server.heard.join("\n")).toMatch(/mode freeplay.*@2 move \d+.*@6 pong/s);
    server.send("8@2 stop", "10 ping");
    await server.until(/@10 pong/);
    const beforeStop = server.heard.length;
    server.send("12 state <1,0,0,1,1>");
    await server.until(/@12 yield/);
    expect(server.heard.slice(beforeStop).filter((line) => line.includes("@2 "))).toEqual([]);
    server.send("goodbye");
    expect(await server.ended).toMatchObject({ status: 0, stdout: "Answered 3 states.\n", stderr: "" });
  });

  test("names garbage, an overlong line and a bad board, and plays on", async () => {
    const server = await serveClient();
    server.send("kgp 1 0 0", "%%\u001b[2J", "x".repeat(100_000), "2 state <3,1>", "4 state <1,0,0,900,1>");
    expect(await server.until(/@2/)).toMatch(/error/);
    expect(await server.until(/@4/)).toMatch(/move 1$/);
    server.socket.destroy();
    const { status, stderr } = await server.ended;
    expect(status).toBe(1);
    expect(stderr).toMatch(/not a command.*too long.*not a board.*cannot be searched.*dropped the connection/s);
    expect(stderr).not.toContain("\u001b");
  });

  test.each([
    ["kgp 2 0 0", /version "2.0.0"/],
    ["hello there", /does not speak/],
  ])("leaves a server that opens with %s", async (greeting, message) => {
    const server = await serveClient();
    server.send(greeting);
    expect(await server.ended).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  });

  test("sends a move again that came before the server had noted its state", async () => {
    const server = await serveClient();
    server.send("kgp 1 0 0", "2 state <1,0,0,1,1>");
    const { id } = parseCommand(await server.until(/@2 yield/));
    server.send(`4@${id} error "No state associated with id"`);
    expect([await server.until(/@2/), await server.until(/@2/)].join()).toMatch(/move 1,.*yield/);
    server.send("goodbye");
    expect(await server.ended).toMatchObject({ status: 0, stderr: "" });
  });

  test("speaks WebSocket, in text, and takes a message for a line", async () => {
    const server = new WebSocketServer({ host: HOST, port: 0 });
    await once(server, "listening");
    const url = `ws://${HOST}:${server.address().port}/socket`;
    const running = cli(`kgp --url ${url} ${SMALL}`);
    const [socket] = await once(server, "connection");
    const heard = [];
    socket.on("message", (data, isBinary) => {
      heard.push(isBinary ? "binary" : String(data));
      if (/yield/.test(data)) socket.send("goodbye\r\n");
    });
    for (const line of ["kgp 1 0 1", "2 state <4,0,0,3,3,3,3,3,3,3,3>\r\n"]) socket.send(line);
    expect(await running).toMatchObject({ status: 0, stdout: "Answered 1 state.\n", stderr: "" });
    expect(heard.join("")).toMatch(/mode freeplay.*@2 move 2\r\n\d+@2 yield/s);
    await new Promise((resolve) => server.close(resolve));
    expect(await cli(`kgp --url ${url} ${SMALL}`)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^.*cannot connect to ws:.*\n$/),
    });
  });

  test("has no default host", async () => {
    expect(await cli("kgp")).toMatchObject({ status: 2, stderr: expect.stringMatching(/--host/) });
  });
});

describe("match", () => {
  test("kgp wins the games that can be won, and the moves give the margins", async () => {
    const { port, result } = await startMatch("--pits 4 --seeds 3 --games 4 --level perfect --random-seed 1");
    expect((await cli(`kgp --host ${HOST} --port ${port} ${SMALL}`)).status).toBe(0);
    const { status, answer } = await result;
    expect({ status, ...answer }).toMatchObject({ status: 0, wins: 2, draws: 0, losses: 2, name: "mancala-solve" });
    for (const { moves, margin, client, randomMoves } of answer.games) {
      const { position, over } = replay({ variant: "standard", pits: 4, seeds: 3, moves });
      expect([over, leadOf(position, client), randomMoves]).toEqual([true, margin, []]);
    }
  });

  test("the score's interval is Wilson's", () => {
    expect(scoreOf(81 / 263, 263)).toEqual({
      mean: 81 / 263,
      lower: expect.closeTo(0.2553, 4),
      upper: expect.closeTo(0.3662, 4),
    });
    expect(scoreOf(0, 20)).toEqual({ mean: 0, lower: 0, upper: expect.closeTo(0.1611, 4) });
  });

  test("an option's text goes in quotes, and a number does not", async () => {
    const { heard, answer } = await playWith("--time 2", (id, position) => [
      `@${id} move ${firstLegal(position)}`,
      `@${id} yield`,
    ]);
    expect(heard.join("\n")).toMatch(/set time:mode "relative"\n\d+ set time:clock 2\n/);
    expect(answer.score).toEqual(scoreOf((answer.wins + answer.draws / 2) / 2, 2));
  });

  test("repeated games do not narrow the interval", async () => {
    const reply = (id, position) => [`@${id} move ${firstLegal(position)}`, `@${id} yield`];
    const { answer } = await playWith("--games 30 --level perfect --review-time 0", reply);
    const distinct = new Set(answer.games.map(({ client, moves }) => `${client} ${moves}`)).size;
    expect(distinct).toBeLessThan(30);
    expect(answer).toMatchObject({ distinctGames: distinct, score: scoreOf(answer.score.mean, distinct) });
  });

  test("moves after a store has passed half the seeds are not graded", async () => {
    const solver = new Engine(nodeHost, { workers: 1, memory: "32M" });
    const mistakesFrom = async (store) => {
      // Pit 3 is worth 6 seeds more than pit 1. There are 7 seeds in the pits.
      const game = makeGame({ position: [1, 1, 1, store, 1, 2, 1, 0], moves: [1] }, "standard");
      const settings = { solver, opening: 0, signal: new AbortController().signal };
      return (await reportOn({ game, client: "south", randomMoves: [] }, settings, 5)).mistakes;
    };
    expect(await mistakesFrom(7)).toMatchObject([{ move: 1, best: 3 }]);
    expect(await mistakesFrom(8)).toEqual([]);
  });

  test("takes the last move before a yield, and lists the costliest mistakes", async () => {
    const { answer } = await playWith("--seeds 3 --level perfect", (id, position) => [
      `@${id} move ${firstLegal(position.toSpliced(3).toReversed()) > 1 ? firstLegal(position) : 3}`,
      `@${id} move ${firstLegal(position)}`,
      `@${id} yield`,
    ]);
    const losses = answer.games.map(({ mistakes }) => mistakes.map(({ loss }) => loss));
    expect([answer.name, answer.games[0].moves[0]]).toEqual(["An agent", 1]);
    expect(losses.flat().length).toBeGreaterThan(0);
    expect(losses).toEqual(losses.map((game) => game.toSorted((a, b) => b - a)));
  });

  test.each([
    ["silent", () => []],
    ["illegal", (id) => [`@${id} move 9`, `@${id} move x`, `@${id} yield`]],
    ["late", (id, position) => [`@${id - 2} move ${firstLegal(position)}`]],
  ])("a %s client has its moves made at random", async (kind, reply) => {
    const { status, answer, heard } = await playWith("--games 1 --time 0.05", reply);
    const [{ moves, randomMoves }] = answer.games;
    const { steps } = replay({ variant: "standard", pits: 3, seeds: 2, moves });
    expect(randomMoves).toEqual(steps.flatMap(({ player }, index) => (player === "south" ? index + 1 : [])));
    expect([status, heard.some((line) => /Illegal move/.test(line))]).toEqual([0, kind === "illegal"]);
  });

  test("a client that hangs up ends the match with a message", async () => {
    const { status, stderr, answer } = await playWith("--time 30", (_id, _position, { socket }) => {
      socket.end();
      return [];
    });
    expect([status, answer.complete]).toEqual([1, false]);
    expect(stderr).toMatch(/the match ends after 0 of 2 games: the client dropped the connection/);
  });
});

test.each([
  ["--host server.invalid", 2, /unencrypted/],
  ["--url ws://127.0.0.1.invalid/", 2, /unencrypted/],
  ["--host 127.0.0.1 --port 1", 1, /cannot connect/],
  ["--url ws://localhost:1/", 1, /cannot connect/],
])("the token and kgp %s", async (flags, status, message) => {
  const { ended } = start(process.execPath, [CLI, "kgp", ...flags.split(" ")], { KGP_TOKEN: "secret" });
  expect(await ended).toMatchObject({ status, stderr: expect.stringMatching(message) });
});
