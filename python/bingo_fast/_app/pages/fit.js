// The room's boxes, and the host's clue, get the largest type that fits, up to that of their style.
function fitAll() {
  for (const box of document.querySelectorAll(".fit, .now .word")) {
    box.style.fontSize = "";
    let size = parseFloat(getComputedStyle(box).fontSize);
    const overflows = (it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1;
    const parts = [box, ...box.querySelectorAll(".face > *")];
    while (size > 6 && parts.some(overflows)) box.style.fontSize = `${(size *= 0.93)}px`;
  }
}

addEventListener("resize", fitAll);
new MutationObserver(fitAll).observe(document.body, { childList: true, subtree: true });
