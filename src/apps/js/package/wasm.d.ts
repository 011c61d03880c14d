/** The build writes this module. It holds the engine, compressed by gzip, in base64. */
declare const packedEngine: string;
export default packedEngine;
