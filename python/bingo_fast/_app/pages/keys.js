// The space bar calls the next ball, unless it is wanted for typing or for another control.
document.addEventListener("keydown", (event) => {
  const isWanted = event.target.closest("input, textarea, button, a, [tabindex]");
  if (event.code === "Space" && !isWanted && !document.querySelector(".q-dialog")) {
    event.preventDefault();
    document.querySelector(".next:not(.hidden)")?.click();
  }
  if (event.key === "Enter" && event.target.closest(".claim")) event.target.blur();
});

// A button that was clicked gives up the focus. Or else a space after Undo would undo again.
document.addEventListener("click", (event) => {
  if (event.detail > 0 && event.target.closest("button, .q-toggle, .q-item")) {
    setTimeout(() => document.activeElement.closest(".q-dialog") || document.activeElement.blur());
  }
}, true);
