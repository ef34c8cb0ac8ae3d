// Reads a daemon's tree with an OSCQuery library, and prints what that makes of some addresses.
// Usage: node client.cjs PORT ADDRESS...   The library's discovery is never started.
const { DiscoveredService } = require("oscquery");

const [port, ...addresses] = process.argv.slice(2);
const service = new DiscoveredService("127.0.0.1", Number(port));

service.update().then(() => {
  console.log(service.hostInfo.name, service.hostInfo.oscTransport, service.hostInfo.oscPort);
  const methods = service.flat();
  for (const address of addresses) {
    const method = methods.find((each) => each.full_path === address);
    console.log(address, method.access, JSON.stringify(method.arguments));
  }
});
