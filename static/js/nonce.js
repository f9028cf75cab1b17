// Adds the browser's half to each roll, and afterwards confirms that the site used it.

const STORE = "pbp-nonces";
const REMEMBERED = 20;

function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(STORE)) ?? [];
  } catch {
    return [];
  }
}

function remember(sent) {
  try {
    sessionStorage.setItem(STORE, JSON.stringify(sent.slice(-REMEMBERED)));
  } catch {
    // Without storage the roll is just as fair; only the confirmation is lost.
  }
}

// Captured, so that the nonce is in the form before htmx reads it.
document.addEventListener(
  "submit",
  (event) => {
    const input = event.target.querySelector("input[name=nonce]");
    if (!input || event.defaultPrevented) return;
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    input.value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    const shown = document.querySelector("[data-commitment]")?.dataset;
    if (!shown) return;
    const { commitment, stream, number } = shown;
    remember([...recall(), { nonce: input.value, commitment, stream, number: Number(number) }]);
  },
  { capture: true },
);

function judge(receipt, sent) {
  const header = JSON.parse(receipt.header);
  const promised = JSON.parse(receipt.previous.header).next_commitment;
  const earlier = sent.filter(({ stream, number }) => stream === header.stream && number < header.number);
  if (receipt.body === null) {
    return earlier.some(({ commitment }) => commitment === promised)
      ? ["info", "This roll follows the commitment that you were shown. Its nonce is sealed with the rest."]
      : null;
  }
  const { nonce, automatic } = JSON.parse(receipt.body);
  if (automatic) return null;
  const ours = sent.find((form) => form.nonce === nonce);
  if (!ours) {
    return earlier.some(({ commitment }) => commitment === promised)
      ? ["warning", "This tab had no part in this roll. That is expected only if you made it somewhere else."]
      : null;
  }
  if (ours.commitment === promised) {
    return ["success", "Your browser confirms that this roll used its half and the half that the site promised."];
  }
  const between = header.number - ours.number - 1;
  if (ours.stream !== header.stream || between < 1) {
    return ["error", "This roll does not use the commitment that you were shown. Tell a GM."];
  }
  return [
    "info",
    `This roll used your browser's nonce. The commitment that you were shown went to number ${ours.number + 1} ` +
      "of your rolls, made after the form was loaded (in another tab, say, or by a standing order), " +
      "so your browser did not see this roll's commitment beforehand.",
  ];
}

// A room redraws its log often, and a receipt never changes.
const receipts = new Map();

function receiptOf(code) {
  if (!receipts.has(code)) receipts.set(code, fetch(`/r/${code}.json`).then((reply) => reply.json()));
  return receipts.get(code);
}

async function confirmRolls() {
  const sent = recall();
  if (!sent.length) return;
  for (const line of document.querySelectorAll("[data-confirm-roll][hidden]")) {
    const receipt = await receiptOf(line.dataset.confirmRoll).catch(() => null);
    const verdict = receipt && judge(receipt, sent);
    if (!verdict) continue;
    Object.assign(line, { className: `notice small ${verdict[0]}`, textContent: verdict[1], hidden: false });
  }
}

document.addEventListener("htmx:afterSettle", confirmRolls);
confirmRolls();
