// A long text and the one that it was edited from may not both fit in a request. The second then goes as a checksum.

const MAX_BODY = 1024 * 1024;

function crc32(text) {
  let crc = -1;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/** Return the command as it is to be sent. */
export function fitted(command) {
  const { "edited-from": base, ...rest } = command;
  if (base === undefined || new Blob([JSON.stringify(command)]).size <= MAX_BODY) return command;
  return { ...rest, "edited-from-crc": crc32(base.trimEnd()) };
}
