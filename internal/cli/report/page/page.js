
"use strict";
// Only a batch of each section's matches is laid out, which keeps thousands of findings quick.
const batch = 100;
const form = document.forms[0];
const sections = [...document.querySelectorAll("section")].map(element => ({
  element,
  limit: batch,
  cards: [...element.querySelectorAll("article")].map(card => ({
    card,
    text: `${card.textContent} ${card.id}`.toLowerCase(),
    // A reservation has the severities and rules of the findings marked on it, and their projects beside its own.
    facets: [card, ...[...card.querySelectorAll(".mark a")].map(a => document.getElementById(a.hash.slice(1)))].map(c => ({ ...c?.dataset })),
  })),
}));

function show() {
  const { text, ...chosen } = Object.fromEntries(new FormData(form));
  const words = text.toLowerCase().split(/\s+/);
  const wanted = Object.entries(chosen).filter(([, value]) => value);
  for (const { element, limit, cards } of sections) {
    let matches = 0;
    for (const { card, text, facets } of cards) {
      const match = words.every(word => text.includes(word)) && facets.some(f => wanted.every(([name, value]) => f[name] === value));
      card.hidden = !match || ++matches > limit;
    }
    element.querySelector("output").value = matches === cards.length ? matches : `${matches} of ${cards.length}`;
    element.querySelector(".empty").hidden = matches > 0;
    element.querySelector("button").hidden = matches <= limit;
  }
}

// A mark may lead to a finding that is filtered out, or beyond the batch.
function reveal(hash) {
  const card = document.getElementById(hash.slice(1));
  if (card) card.hidden = false;
}

for (const section of sections) {
  section.element.querySelector("button").onclick = () => {
    section.limit *= 2;
    show();
  };
}
form.oninput = () => {
  for (const section of sections) section.limit = batch;
  show();
};
form.onreset = () => setTimeout(form.oninput);
form.onsubmit = event => event.preventDefault();
document.addEventListener("click", ({ target }) => target.matches(".mark a") && reveal(target.hash));
form.hidden = sections.length === 0;
show();
reveal(location.hash);
