/** Awaits the import of a part of the queue, whose packages an install may have left out. */
export function needingQueue<Module>(loading: Promise<Module>): Promise<Module> {
  return loading.catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== "ERR_MODULE_NOT_FOUND") throw cause;
    throw new Error("the queue needs two optional packages; add them with: npm install bullmq@6 ioredis@6", { cause });
  });
}
