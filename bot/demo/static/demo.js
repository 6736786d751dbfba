// The sidebar of players and rooms, and the bar that says what to do next. SimCord draws the channel.

const headers = { "X-Simcord-Capability": location.hash.slice(1) };
const sidebar = element("nav", "demo-sidebar");
const people = element("div", "demo-people");
const strip = element("nav", "demo-strip");
const bar = element("div", "demo-bar");
let shown = null;
let isLeaving = false;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

function button(className, onClick, ...children) {
  const node = element("button", className, ...children);
  node.addEventListener("click", onClick);
  return node;
}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const showDrawer = (isOpen) => document.body.classList.toggle("demo-open", isOpen);
const open = (roomId) => (roomId === shown.room ? showDrawer(false) : go(`open=${roomId}`));
const door = (className, roomId, ...children) => button(className, () => open(roomId), ...children);

async function go(query) {
  if (isLeaving) return;
  isLeaving = true;
  document.body.classList.add("demo-leaving");
  try {
    while ((await fetch(`/sidebar?${query}`, { headers })).status === 409) await pause(150);
  } finally {
    location.reload();
  }
}

const isHere = (player) => player.rooms.some((room) => room.id === shown.room);
const dmOf = (player) => player.rooms.find((room) => room.kind === "dm");

const count = (number) => number && element("span", "demo-unread", String(number));
const unread = (player) => player.rooms.reduce((sum, room) => sum + room.unread, 0);
const avatar = (player, number) => element("span", `demo-avatar demo-avatar-${number}`, player.name[0]);

function roomLink(room) {
  // "War of the Ring, game 2: Éowyn v Gothmog" is too long for one line.
  const [title, players] = room.name.split(": ");
  const link = door(
    `demo-room demo-${room.kind}`,
    room.id,
    element("span", "demo-icon", room.kind === "dm" ? "@" : "#"),
    element("span", "demo-name", title, players && element("small", "", players)),
    count(room.unread),
  );
  link.title = room.name;
  if (room.id === shown.room) link.setAttribute("aria-current", "page");
  return link;
}

// Only the person that you are has their rooms listed.
function card(player, number) {
  const heading = door(
    "demo-who",
    player.game_room,
    avatar(player, number),
    element("span", "demo-name", element("strong", "", player.name), element("small", "", player.side)),
    player.has_to && element("span", "demo-to-play", "To play"),
    !isHere(player) && count(unread(player)),
  );
  const section = isHere(player)
    ? element("section", "demo-player demo-here", heading, ...player.rooms.map(roomLink))
    : element("section", "demo-player", heading);
  section.setAttribute("aria-label", player.name);
  return section;
}

// On a phone the sidebar is a drawer, and this row above the channel changes person in one press.
function drawStrip() {
  const menu = button("demo-menu", () => showDrawer(!document.body.classList.contains("demo-open")), "☰");
  menu.setAttribute("aria-label", "Rooms and new games");
  const faces = shown.players.map((player, number) => {
    const face = door("demo-face", player.game_room, avatar(player, number), count(unread(player)));
    if (isHere(player)) face.append(element("strong", "", player.name));
    face.classList.toggle("demo-awaited", Boolean(player.has_to));
    face.setAttribute("aria-label", `Be ${player.name}`);
    return face;
  });
  strip.replaceChildren(menu, ...faces);
}

function newGame() {
  const game = element("select", "", ...Object.entries(shown.games).map(([id, title]) => new Option(title, id)));
  game.setAttribute("aria-label", "Game");
  return element(
    "details",
    "demo-new",
    element("summary", "", "New game"),
    game,
    button("", () => go(`start=${game.value}&people=1`), "Against the computer"),
    button("", () => go(`start=${game.value}&people=2`), "Play both sides"),
    button("", () => go(`start=${game.value}&people=2&rated`), "Rated, with a clock"),
    element("small", "", "For other options, type /new in the lobby."),
  );
}

function thingsToTry() {
  const idea = (title, words) => element("p", "", element("strong", "", `${title} `), words);
  return element(
    "details",
    "demo-new",
    element("summary", "", "Things to try"),
    idea("A referee.", "Start a rated game and type /dispute call. Then be Elrond, and type /dispute."),
    idea("A substitute.", "Be Elrond, and type /mod substitute in a game’s thread to give Faramir a seat."),
    idea("A clock.", "Start a rated game, and skip a day twice."),
    idea("Teams.", "Start War of the Ring for four, and type /game confer."),
    button("", () => go("start=wotr&people=4"), "War of the Ring for four"),
    button("", () => go("start=wotr&people=3"), "War of the Ring for three"),
    button("", () => go("start=wotr&people=1&lome"), "Lords of Middle-earth"),
    button("", () => go("start=arnor&people=4"), "Fall of Arnor for four"),
  );
}

// The one thing that a newcomer should do next: words, and perhaps a button and the room that it opens.
function advice() {
  const me = shown.players.find(isHere);
  if (shown.is_paused) return ["This game is paused. Elrond can let it go on, with /dispute resume or /mod resume."];
  const next = me.has_to ? me : shown.players.find((player) => player.has_to);
  if (!next) return ["Nobody is being waited for. New game starts another."];
  const dm = dmOf(next);
  const task = `${next === me ? "You have" : `${next.name} has`} to ${next.has_to}.`;
  if (next.is_asked_by_dm) {
    if (shown.room === dm.id) return [`${task} Answer here.`];
    return [`${task} The question is in a DM.`, `Open ${next.name}’s DMs`, dm.id];
  }
  if (next !== me) return [task, `Play as ${next.name}`, next.game_room];
  if (shown.room !== me.game_room) return [task, "Back to the game", me.game_room];
  return [`${task} Press Play.`];
}

function draw() {
  const me = shown.players.find(isHere);
  const [words, label, roomId] = advice();
  // The rest is drawn once, so that news does not close a list that is being used.
  if (!people.isConnected) {
    sidebar.append(
      element("header", "", element("h1", "", "Red Arrow"), "A demo on a simulated Discord."),
      people,
      button("demo-skip", () => go("skip"), "Skip a day"),
      newGame(),
      thingsToTry(),
      element("footer", "", "Click a map to enlarge it. Type /tutorial to learn, or /help. Nothing here is kept."),
    );
  }
  people.replaceChildren(...shown.players.map(card));
  drawStrip();
  const text = element("p", "", element("strong", "demo-you", `You are ${me.name}. `), `${shown.news} ${words}`);
  bar.replaceChildren(text, ...(label ? [door("demo-next", roomId, label)] : []));
  bar.classList.toggle("demo-urgent", Boolean(label));
  document.title = `${me.name} · Red Arrow demo`;
}

async function keepUp() {
  const response = await fetch("/sidebar", { headers }).catch(() => null);
  if (isLeaving) return;
  if (!response?.ok) {
    bar.textContent = response
      ? "Open the whole address that the demo printed in your terminal, with the part after #."
      : "The demo has stopped. Start it again in your terminal.";
    bar.classList.add("demo-urgent");
    return;
  }
  const latest = await response.json();
  if (shown && latest.room !== shown.room) return location.reload(); // Another tab has moved on.
  if (JSON.stringify(latest) !== JSON.stringify(shown)) {
    shown = latest;
    draw();
  }
  setTimeout(keepUp, 400);
}

// The bot links back to the game by its address on discord.com, which here is one of our rooms.
function followLink(event) {
  const channel = event.target.closest?.("a")?.href.match(/discord\.com\/channels\/[^/]+\/(\d+)/)?.[1];
  if (!channel) return;
  event.preventDefault();
  const room = shown.players.find(isHere).rooms.find(({ id }) => id.endsWith(`-${channel}`));
  if (room) open(room.id);
}

// As in Discord, a new reply scrolls into view, and stays there while its pictures load.
function followNewMessages() {
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  let last = 0n;
  let isFollowing = true;
  const settle = () => {
    // Ids rise with time, so deleting the last message is not taken for a new one.
    const newest = BigInt(list.lastElementChild?.dataset.messageId ?? 0);
    if (newest > last) [last, isFollowing] = [newest, true];
    if (isFollowing && !list.querySelector(".preview-select.is-open")) timeline.scrollTop = timeline.scrollHeight;
  };
  for (const kind of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    timeline.addEventListener(kind, (event) => {
      isFollowing = Boolean(event.type === "pointerdown" && list.lastElementChild?.contains(event.target));
    }, { passive: true });
  }
  const observer = new ResizeObserver(() => requestAnimationFrame(settle));
  observer.observe(list);
  observer.observe(timeline);
  // SimCord puts the scroll back where it last noted it whenever it draws.
  timeline.addEventListener("scroll", settle);
}

sidebar.setAttribute("aria-label", "Players and their channels");
bar.setAttribute("role", "status");
strip.setAttribute("aria-label", "People");
document.body.prepend(strip, sidebar);
document.getElementById("preview-shell").addEventListener("pointerdown", () => showDrawer(false));
document.getElementById("preview-shell").append(bar);
document.addEventListener("click", followLink, true);
followNewMessages();
keepUp();
