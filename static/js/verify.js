// Repeats checks 1 to 5 of scheme pbp-roll/1 in the reader's own browser.

const SCHEME = "pbp-roll/1";
const WORDS = 2 ** 32;
const LARGE = 2 ** 20; // bytes

class Failed extends Error {}

function demand(holds, problem) {
  if (!holds) throw new Failed(problem);
}

const utf8 = (text) => new TextEncoder().encode(text);

function fromHex(text) {
  demand(typeof text === "string" && /^(?:[0-9a-f]{2})*$/.test(text), "A key, signature or secret is not hex.");
  return Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}

async function sha256(bytes) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function signedHeader(record, keys) {
  demand(typeof record?.header === "string", "A header is missing.");
  demand(keys.includes(record.public_key), "It was signed with a key that is not this site's.");
  const key = await crypto.subtle.importKey("raw", fromHex(record.public_key), "Ed25519", false, ["verify"]);
  const holds = await crypto.subtle.verify("Ed25519", key, fromHex(record.signature), utf8(record.header));
  demand(holds, "A signature does not match what it signs.");
  const header = JSON.parse(record.header);
  demand(header.scheme === SCHEME, `A header is not in the form of ${SCHEME}.`);
  return header;
}

async function* words(secret, nonce) {
  const key = await crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const message = new Uint8Array([...nonce, 0, 0, 0, 0]);
  for (let count = 0; ; count++) {
    new DataView(message.buffer).setUint32(nonce.length, count);
    const block = new DataView(await crypto.subtle.sign("HMAC", key, message));
    for (let offset = 0; offset < 32; offset += 4) yield block.getUint32(offset);
  }
}

async function checkFaces({ secret, nonce, dice }) {
  const source = words(fromHex(secret), fromHex(nonce));
  for (const [sides, face] of dice) {
    demand(Number.isInteger(sides) && sides >= 1 && sides <= WORDS, "A die has an impossible number of sides.");
    let word;
    do word = (await source.next()).value;
    while (word >= WORDS - (WORDS % sides));
    demand((word % sides) + 1 === face, "The faces do not follow from the secret and the nonce.");
  }
}

// A stat stands in the expression as its value, and its name follows unless it counts dice or sides.
function checkStats({ stats, expression }) {
  for (const [name, value] of Object.entries(stats ?? {})) {
    const note = expression.includes(`[${name}]`) ? `[${name}]` : "";
    const used = expression.split(value).some((after, place, pieces) => {
      const whole = place > 0 && !/[\d.]$/.test(pieces[place - 1]) && !/^[\d.]/.test(after);
      return whole && after.replace(/^\)/, "").startsWith(note);
    });
    demand(used, `The expression does not use the sheet's ${name}.`);
  }
}

// A Fudge die is drawn as a d3, and counts as 2 less.
function facesOf({ dice, expression }) {
  const fudge = /\ddF/.test(expression);
  const mixed = fudge && /\dd3(?!\d)/.test(expression);
  const faces = dice.slice(0, 20).map(([sides, face]) => (fudge && !mixed && sides === 3 ? face - 2 : face));
  return faces.join(", ") + (dice.length > 20 ? "…" : "") + (mixed ? " (a Fudge die counts 2 less than its face)" : "");
}

// Returns the body, or null if it is sealed or withheld. `code` is the address that the receipt came from.
async function checkReceipt(receipt, keys, code) {
  const header = await signedHeader(receipt, keys);
  const before = await signedHeader(receipt.previous, keys);
  demand(!code || code.startsWith(header.id), "The receipt is for another roll.");
  demand(header.stream === before.stream, "The record before it is from another stream.");
  demand(header.number === before.number + 1, "There is a gap in its numbers.");
  demand(header.previous === (await sha256(utf8(receipt.previous.header))), "It does not follow the record before it.");
  demand(header.body_hash, "This record holds no roll.");
  if (receipt.body === null) return null;
  demand(typeof receipt.body === "string", "The roll is missing.");
  demand(header.body_hash === (await sha256(utf8(receipt.body))), "It is not the roll that was signed.");
  const body = JSON.parse(receipt.body);
  demand((await sha256(fromHex(body.secret))) === before.next_commitment, "Its secret is not the one that was promised.");
  await checkFaces(body);
  checkStats(body);
  return body;
}

async function fetchJson(path) {
  const reply = await fetch(path);
  if (!reply.ok) throw new Error(path);
  return reply.json();
}

const UNABLE = "Your browser cannot repeat the checks";

async function verdictOn(source, code) {
  if (!crypto.subtle) return ["unable", `${UNABLE}: it offers cryptography only over HTTPS.`];
  const loaded = await Promise.all([source, fetchJson("/keys.json")]).catch(() => null);
  if (!loaded) return ["unable", `${UNABLE}: it could not fetch the receipt and the site's keys.`];
  try {
    const body = await checkReceipt(loaded[0], loaded[1].keys, code);
    if (!body) return ["sealed", "Your browser checked the signatures and the numbering. The rest is not open to check."];
    const checked = `Your browser checked the proof itself, and drew the same faces: ${facesOf(body)}`;
    return ["verified", loaded[0].void ? `The roll is void. ${checked}` : `✓ ${checked}`];
  } catch (error) {
    if (error.name === "NotSupportedError") return ["unable", `${UNABLE}: it is too old to know Ed25519 signatures.`];
    return ["failed", `Your browser's own check failed. ${error instanceof Failed ? error.message : "It is not a receipt."}`];
  }
}

function show(line, [verdict, text]) {
  line.textContent = text;
  line.dataset.verdict = verdict;
  line.className = verdict === "failed" ? "notice error" : "small muted";
}

async function verdictOnText(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    return ["unable", ""]; // The site's own answer says what is wrong with it.
  }
  if (!(file?.format || file?.rolls || file?.memberships)) return verdictOn(file);
  return ["unable", "Your browser checks single receipts. The site checks streams, logs and battles, as does pbpsite verify."];
}

const rollLine = document.querySelector("[data-verify-roll]");
if (rollLine) {
  const code = rollLine.dataset.verifyRoll;
  show(rollLine, await verdictOn(fetchJson(`/r/${code}.json`), code));
}

// A long battle is larger than a form may be, until it is compressed.
async function pack(form, file) {
  const button = form.querySelector("button");
  button.disabled = true;
  try {
    const packed = await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
    const chosen = new DataTransfer();
    chosen.items.add(new File([packed], `${file.name}.gz`));
    form.elements.file.files = chosen.files;
  } finally {
    button.disabled = false;
  }
}

document.getElementById("verify-form")?.addEventListener("input", async ({ currentTarget: form }) => {
  const [file] = form.elements.file.files;
  if (file?.size > LARGE && !file.name.endsWith(".gz")) return pack(form, file);
  const text = (await file?.text()) ?? form.elements.text.value;
  show(form.querySelector("[data-verify-chosen]"), await verdictOnText(text));
});

const sentLine = document.querySelector("[data-verify-sent]");
if (sentLine) show(sentLine, await verdictOnText(JSON.parse(document.getElementById("sent").textContent)));
