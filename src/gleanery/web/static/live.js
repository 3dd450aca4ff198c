// Keeps #live fresh with what the server would show there: as #editor is typed in, or each second
// while it has `data-poll`. Without this script, the pages' buttons and a reload do the same.

const TYPING_PAUSE = 400;
const POLL_PAUSE = 1000;
const live = () => document.getElementById("live");

async function refresh(url, options) {
  let fresh;
  try {
    const reply = await fetch(url, options);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    fresh = page.getElementById("live") ?? notice(page.querySelector(".alert") ?? page.body);
  } catch {
    fresh = notice({ textContent: "The server does not answer." });
  }
  const focused = live().contains(document.activeElement) && document.activeElement.id;
  live().toggleAttribute("data-poll", fresh.hasAttribute("data-poll"));
  live().replaceChildren(...fresh.childNodes);
  if (focused) document.getElementById(focused)?.focus();
}

function notice({ textContent }) {
  const holder = document.createElement("div");
  holder.append(Object.assign(document.createElement("p"), { className: "alert", textContent }));
  return holder;
}

// One request at a time, so that an older reply never replaces a newer one.
const editor = document.getElementById("editor");
let timer;
let latest = Promise.resolve();
editor?.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const body = () => new URLSearchParams(new FormData(editor));
    latest = latest.then(() => refresh(editor.action, { method: "POST", body: body() }));
  }, TYPING_PAUSE);
});

while (live().hasAttribute("data-poll")) {
  await new Promise((resolve) => setTimeout(resolve, POLL_PAUSE));
  await refresh(location.href);
}
