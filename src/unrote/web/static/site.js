"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// Shortcuts go by the key's place, so that they work under a Chinese input method too.
document.addEventListener("keydown", (event) => {
  if (event.isComposing) return; // Esc then belongs to the input method.
  const key = event.code.replace(/^(Key|Digit|Numpad)/, "").toUpperCase();
  const isTyping = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  const isSending = key === "ENTER" && (event.ctrlKey || event.metaKey);
  if (key === "ESCAPE" && isTyping) event.target.blur();
  if (event.repeat || event.altKey || (!isSending && (isTyping || event.ctrlKey || event.metaKey))) return;
  if (key === "ENTER" && !isSending && event.target.matches("a, button, summary")) return;
  const control = all("[data-key]").find((each) => each.dataset.key === key);
  if (control) {
    event.preventDefault();
    control.click();
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset.implies) document.querySelector(`[data-key="${target.dataset.implies}"]`).checked = true;
});

// What is past a limit stays in its field, whole, and is not sent.
document.addEventListener("input", ({ target }) => {
  if (!target.dataset.most) return;
  const size = target.files ? target.files[0]?.size : [...target.value.trim()].length;
  target.setCustomValidity(size > Number(target.dataset.most) ? target.dataset.excess : "");
});

document.addEventListener("click", (event) => {
  const question = event.target.dataset?.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// A double click would ask a model twice, or undo two grades. A sending that was stopped may be tried again.
let sent = -Infinity;
document.addEventListener("submit", (event) => {
  if (event.timeStamp - sent < 5000) return event.preventDefault();
  sent = event.timeStamp;
  if (event.target.closest("header")) keepTyping();
});
window.addEventListener("pageshow", () => (sent = -Infinity));

// What is typed outlasts a change of language, and a reload that the visitor did not ask for.
const typed = "main :is(textarea, select, input:not([type=hidden], [type=password], [type=file]))";
const isTicked = (field) => field.matches("[type=radio], [type=checkbox]");
const nameOf = (field) => [location.pathname, field.id, field.name, isTicked(field) && field.value].join();

function keepTyping() {
  const values = all(typed).map((field) => [nameOf(field), isTicked(field) ? field.checked : field.value]);
  sessionStorage.setItem("typing", JSON.stringify(values));
}

const kept = new Map(JSON.parse(sessionStorage.getItem("typing")));
sessionStorage.removeItem("typing");
for (const field of all(typed).filter((each) => kept.has(nameOf(each)))) {
  field[isTicked(field) ? "checked" : "value"] = kept.get(nameOf(field));
}

// The server renders the preview, so it is just what a reviewer will see.
for (const area of all("textarea[data-preview]")) {
  const preview = Object.assign(document.createElement("div"), { className: "preview prose" });
  let timer;
  const show = async () => {
    const text = area.value;
    const body = new URLSearchParams({ text, csrfmiddlewaretoken: area.form.csrfmiddlewaretoken.value });
    const response = await fetch(document.body.dataset.previewAt, { method: "POST", body });
    const html = response.ok ? await response.text() : "";
    if (area.value === text) preview.innerHTML = html;
  };
  area.parentElement.append(preview);
  area.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(show, 250);
  });
  if (area.value) show();
}

// While work is under way, the live parts of the page are fetched again. What is being typed is left alone.
async function follow() {
  if (!document.querySelector("[data-working]")) return;
  try {
    const response = await fetch(location.href);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const part of response.ok ? all("[data-live]") : []) {
      const fresh = page.getElementById(part.id);
      if (!fresh || (part.dataset.live === "reload" && !fresh.querySelector("[data-working]"))) {
        keepTyping();
        return location.reload();
      }
      if (fresh.innerHTML !== part.innerHTML) part.replaceWith(fresh);
    }
  } catch {
    // The site may be restarting.
  }
  setTimeout(follow, 1500);
}
setTimeout(follow, 500);

for (const player of all(".player")) {
  const video = player.querySelector("video");
  const fps = Number(player.dataset.fps);
  const frame = () => Math.floor(video.currentTime * fps + 0.01);
  video.addEventListener("timeupdate", () => {
    player.querySelector("output").value = `${(frame() / fps).toFixed(2)} s`;
  });
  for (const button of all("[data-step]", player)) {
    button.addEventListener("click", () => {
      const isReplay = button.dataset.step === "start";
      video.currentTime = isReplay ? 0 : (frame() + Number(button.dataset.step) + 0.5) / fps;
      if (isReplay) video.play();
      else video.pause();
    });
  }
}
