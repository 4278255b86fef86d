// Lists the files in a zip archive (PKWARE's APPNOTE, sections 4.3.7, 4.3.12 and 4.3.16).
/* global UncheckableError, MAX_FILE_BYTES, decompress */
/* exported isZipArchive, readZipEntries */
"use strict";

const END_RECORD_SIGNATURE = 0x06054b50;
const END_RECORD_LENGTH = 22;
const [STORED_METHOD, DEFLATE_METHOD] = [0, 8];

const isZipArchive = (/** @type {Uint8Array} */ bytes) =>
  String.fromCharCode(...bytes.subarray(0, 4)) === "PK\x03\x04";

/**
 * Returns the content of each file in `archiveBytes`. Throws if the archive cannot be read.
 * @param {Uint8Array<ArrayBuffer>} archiveBytes
 */
async function readZipEntries(archiveBytes) {
  const view = new DataView(archiveBytes.buffer, archiveBytes.byteOffset, archiveBytes.length);
  const readUint16 = (/** @type {number} */ offset) => view.getUint16(offset, true);
  const readUint32 = (/** @type {number} */ offset) => view.getUint32(offset, true);
  const entries = [];
  try {
    let endOffset = archiveBytes.length - END_RECORD_LENGTH;
    while (readUint32(endOffset) !== END_RECORD_SIGNATURE) endOffset--;
    let [headerOffset, totalByteCount] = [readUint32(endOffset + 16), 0];
    for (let remainingCount = readUint16(endOffset + 10); remainingCount > 0; remainingCount--) {
      const [flags, method] = [readUint16(headerOffset + 8), readUint16(headerOffset + 10)];
      if (flags & 1 || ![STORED_METHOD, DEFLATE_METHOD].includes(method))
        throw new UncheckableError(
          "This archive is encrypted or unusually compressed. Unpack it first.",
        );
      const localOffset = readUint32(headerOffset + 42);
      const dataOffset =
        localOffset + 30 + readUint16(localOffset + 26) + readUint16(localOffset + 28);
      const dataEnd = dataOffset + readUint32(headerOffset + 20);
      if (dataEnd > endOffset) throw new RangeError("The entry's data ends outside the archive.");
      const data = archiveBytes.subarray(dataOffset, dataEnd);
      const content = method === DEFLATE_METHOD ? await decompress(data, "deflate-raw") : data;
      if ((totalByteCount += content.length) > MAX_FILE_BYTES)
        throw new UncheckableError("This archive expands beyond the limit of 256 MiB.");
      entries.push(content);
      // The name, the extra field and the comment follow the header's 46 bytes.
      headerOffset = [28, 30, 32].reduce(
        (end, field) => end + readUint16(headerOffset + field),
        headerOffset + 46,
      );
    }
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new UncheckableError("This archive is damaged or cut off.");
  }
  return entries;
}
