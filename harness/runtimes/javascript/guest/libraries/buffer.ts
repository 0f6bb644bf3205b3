// biome-ignore lint/style/useNodejsImportProtocol: this is the npm package, bundled for the guest
export { Buffer } from "buffer";
