// One press does one thing, now or never.

const PATIENCE = 3000; // Milliseconds, for the app to answer.
const waiting = new Set();
let turn = Promise.resolve();

// The socket would keep a press until the app is back, so the app must answer first.
function press(event, send) {
  const control = event.currentTarget ?? event.target;
  if (waiting.has(control)) return;
  waiting.add(control);
  const isThere = fetch("/alive", { cache: "no-store", signal: AbortSignal.timeout(PATIENCE) }).then(
    (answer) => answer.ok && (window.socket.connected || !window.did_handshake),
    () => false,
  );
  turn = turn.then(async () => {
    if (await isThere) send();
    else say("The app cannot be reached, so that press did nothing.");
    waiting.delete(control);
  });
}

function say(message) {
  Quasar.Notify.create({ message, type: "negative", position: "top" });
}

// A key that is held down is one press.
addEventListener("keydown", (event) => {
  const isTyping = event.target.closest(event.key === "Enter" ? "textarea" : "textarea, input");
  if (event.repeat && ["Enter", " "].includes(event.key) && !isTyping) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

// So is a double click or a double tap, whose second half may land on what has moved there.
let lastTap = { time: -Infinity };
addEventListener("click", (event) => {
  let isSecond = event.detail > 1;
  if (event.pointerType === "touch") {
    const distance = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y);
    isSecond ||= event.timeStamp - lastTap.time < 400 && distance < 12;
    lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
  }
  if (isSecond && event.target.closest("button")) event.stopPropagation();
}, true);
