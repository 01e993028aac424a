// Only voices that are on the device: the others would send each word to a server.
const localVoices = () => window.speechSynthesis?.getVoices().filter((it) => it.localService) ?? [];

function tellVoices() {
  emitEvent("voices", { names: localVoices().map((it) => it.name) });
}

function speak(text, name) {
  const voice = localVoices().find((it) => it.name === name);
  if (!voice) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

window.speechSynthesis?.addEventListener("voiceschanged", () => window.did_handshake && tellVoices());
