// Files go to the server as base64, outside the outbox, for which they are too large.
export const UPLOAD_MS = 120000;

export function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => resolve({ name: file.name, data: reader.result.slice(reader.result.lastIndexOf(",") + 1) });
    reader.readAsDataURL(file);
  });
}

export function download(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), UPLOAD_MS);
}
