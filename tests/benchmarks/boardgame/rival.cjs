// A draw-and-play game on boardgame.io with FlatFile storage.
//   node rival.cjs serve DIR PORT MOVES...   stores a match of each length, then serves them
//   node rival.cjs drive DIR PORT            reads orders as JSON lines, and answers each with its seconds
const readline = require("node:readline");
const { Client } = require("boardgame.io/client");
const { CreateGameReducer, ProcessGameConfig, createMatch } = require("boardgame.io/internal");
const { SocketIO } = require("boardgame.io/multiplayer");
const { FlatFile, Server } = require("boardgame.io/server");

const PLAYERS = 4;
const game = {
  name: "draw-and-play",
  disableUndo: true,
  setup: ({ random }) => ({
    seats: Array.from({ length: PLAYERS }, () => ({ deck: random.Shuffle([...Array(20).keys()]), hand: [], discard: [] })),
  }),
  moves: {
    step: {
      client: false,
      move: ({ G, random, playerID }) => {
        const seat = G.seats[playerID];
        if (seat.hand.length) {
          seat.discard.push(seat.hand.pop());
          return;
        }
        if (!seat.deck.length) seat.deck = random.Shuffle(seat.discard.splice(0));
        seat.hand.push(seat.deck.pop());
      },
    },
  },
  playerView: ({ G, playerID }) => ({
    seats: G.seats.map((seat, id) => ({
      deck: seat.deck.length,
      hand: String(id) === playerID ? seat.hand : seat.hand.length,
      discard: seat.discard,
    })),
  }),
};
const config = ProcessGameConfig(game);
const reduce = CreateGameReducer({ game: config });

async function serve(dir, port, lengths) {
  const db = new FlatFile({ dir });
  await db.connect();
  for (const length of lengths) {
    const match = createMatch({ game: config, numPlayers: PLAYERS, unlisted: false });
    await db.createMatch(`match-${length}`, match);
    let state = match.initialState;
    const log = [];
    while (log.length < length) {
      state = reduce(state, { type: "MAKE_MOVE", payload: { type: "step", args: [], playerID: "0" } });
      log.push(...state.deltalog);
    }
    await db.setState(`match-${length}`, { ...state, deltalog: undefined }, log);
  }
  const server = Server({ games: [game], db, origins: false });
  // Its own `run` listens on every address.
  server.app.listen(port, "127.0.0.1", () => console.log("ready"));
}

async function allAt(clients, stateID) {
  const leaves = [];
  const reached = (client) =>
    new Promise((resolve) => leaves.push(client.subscribe((state) => state?._stateID >= stateID && resolve())));
  await Promise.all(clients.map(reached));
  leaves.forEach((leave) => leave());
}

async function timed(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function moves(port, length, count) {
  const clients = Array.from({ length: PLAYERS }, (_, id) => {
    const multiplayer = SocketIO({ server: `127.0.0.1:${port}`, socketOpts: { transports: ["websocket"], forceNew: true } });
    const client = Client({ game, multiplayer, matchID: `match-${length}`, playerID: String(id), debug: false });
    client.start();
    return client;
  });
  await new Promise((resolve) => {
    const poll = setInterval(() => clients.every((client) => client.getState()) && resolve(clearInterval(poll)), 20);
  });
  const seconds = await timed(async () => {
    for (let move = 0; move < count; move++) {
      const seen = allAt(clients, clients[0].getState()._stateID + 1);
      clients[0].moves.step();
      await seen;
    }
  });
  clients.forEach((client) => client.stop());
  // The server tells its clients of a move before it has stored it.
  await new Promise((resolve) => setTimeout(resolve, 500));
  return seconds;
}

async function states(dir, length, positions) {
  const db = new FlatFile({ dir });
  await db.connect();
  return timed(async () => {
    for (const position of positions) {
      const { initialState, log } = await db.fetch(`match-${length}`, { initialState: true, log: true });
      const state = log.slice(0, position).reduce((before, entry) => reduce(before, entry.action), initialState);
      if (state._stateID !== position) throw new Error(`Replay reached ${state._stateID}, not ${position}`);
    }
  });
}

async function drive(dir, port) {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const { length, count, positions } = JSON.parse(line);
    console.log(await (positions ? states(dir, length, positions) : moves(port, length, count)));
  }
  process.exit();
}

const [mode, dir, port, ...lengths] = process.argv.slice(2);
(mode === "serve" ? serve : drive)(dir, Number(port), lengths.map(Number));
