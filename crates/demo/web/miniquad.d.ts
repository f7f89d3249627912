// The globals of miniquad's gl.js that the page uses.

interface DemoExports {
  memory: WebAssembly.Memory;
  main(): void;
  allocate_vec_u8(length: number): number;
  on_files_dropped_start(): void;
  on_file_dropped(name: number, nameLength: number, bytes: number, length: number): void;
  on_files_dropped_finish(): void;
}

declare const canvas: HTMLCanvasElement;
declare const importObject: { env: { glTexImage2D: (...values: number[]) => void } };
declare let wasm_exports: DemoExports;
declare let wasm_memory: WebAssembly.Memory;

interface Window {
  blocking_event_loop: boolean;
}
