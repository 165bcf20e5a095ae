// Keeps a character sheet's dots in step with their numbers, and makes its numbers quick to type over.

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  const value = Number(target.value);
  for (const [index, dot] of target.closest(".dots")?.querySelectorAll("button").entries() ?? []) {
    dot.classList.toggle("filled", index < value);
    // A tap on the last filled dot clears it.
    dot.dataset.fill = String(index + 1 === value ? index : index + 1);
  }
});

// A tap would otherwise leave the caret beside the old digit, and 2 would become 23.
for (const type of ["focusin", "click"]) {
  document.addEventListener(type, ({ target }) => {
    if (target instanceof HTMLInputElement && target.matches(".character-sheet [type=number]")) target.select();
  });
}
