#!/usr/bin/env python3
"""Regenerates the plans and states here with the real provider, where there is only loopback.

    regenerate.py TOOLS    the directory that .ci/install-tools filled
"""
import http.server, json, os, pathlib, re, shutil, subprocess, sys, tempfile, threading, urllib.parse

if sys.argv[1] != "--isolated":
    os.execvp("unshare", ["unshare", "-rn", sys.executable, __file__, "--isolated", sys.argv[1]])
here, tools = pathlib.Path(__file__).resolve().parent, pathlib.Path(sys.argv[2]).resolve()
os.environ.update(PATH=f"{tools}/bin:{os.environ['PATH']}:/usr/sbin:/sbin", CHECKPOINT_DISABLE="1", TF_CLI_CONFIG_FILE=os.devnull,
                  GOOGLE_APPLICATION_CREDENTIALS="/nonexistent/credentials.json", GCE_METADATA_HOST="127.0.0.1:1")
# The provider asks who it is at an address that cannot be set, and retries for minutes unless the stand-in refuses it.
os.environ.update(HTTPS_PROXY="http://127.0.0.1:8642", NO_PROXY="127.0.0.1")
subprocess.run(["ip", "link", "set", "lo", "up"], check=True)

DONE = {"name": "operations/done", "status": "DONE", "done": True, "response": {}}
stored = {"/v1/projects/ml-prod": {"projectId": "ml-prod", "projectNumber": "1234", "lifecycleState": "ACTIVE"}, "/v1/projects/ml-prod/billingInfo": {}}


def group(zone, size):
    return f"https://www.googleapis.com/compute/v1/projects/ml-prod/zones/{zone}/instanceGroupManagers/size-{size}"


class StandIn(http.server.BaseHTTPRequestHandler):
    """Hands back what was created, with the few fields that the provider insists on."""

    def answer(self, body, status=200):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self):
        path = self.path.split("?")[0]
        if "/operations" in path:
            return self.answer(DONE)
        if path.endswith("/instanceGroupManagers"):
            return self.answer({"items": [{"name": f"size-{n}", "targetSize": n, "selfLink": group(path.split("/")[-2], n)} for n in range(3)]})
        if path.endswith("/nodePools"):
            return self.answer({"nodePools": self.pools(path)})
        if path not in stored:
            return self.answer({"error": {"code": 404}}, 404)
        pools = self.pools(path + "/nodePools")
        self.answer(stored[path] | ({"nodePools": pools, "nodeConfig": pools[0]["config"]} if pools else {}))

    def do_POST(self):
        path, _, query = self.path.partition("?")
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if cluster := body.get("cluster"):
            location, path = path.split("/")[-2], f"{path}/{cluster['name']}"
            stored[path] = {"locations": [location], "legacyAbac": {}} | cluster | {"status": "RUNNING", "location": location}
            stored[path].setdefault("networkConfig", {})["network"] = "projects/ml-prod/global/networks/default"
            default = {"name": "default-pool", "config": cluster.get("nodeConfig", {}), "initialNodeCount": cluster.get("initialNodeCount", 0)}
            for pool in cluster.get("nodePools", [default]):
                self.add_pool(path, pool)
        elif pool := body.get("nodePool"):
            self.add_pool(path.removesuffix("/nodePools"), pool)
        else:
            name = body.get("name") or next(v for k, v in urllib.parse.parse_qsl(query) if k.endswith("_id"))
            stored[f"{path}/{name}"] = body
        self.answer(DONE)

    def pools(self, path):
        return [pool for name, pool in list(stored.items()) if name.startswith(path + "/")]

    def add_pool(self, cluster, pool):
        zones = stored[cluster]["locations"]
        groups = [group(zone, pool.get("initialNodeCount", 0)) for zone in zones]
        defaults = {"locations": zones, "management": {}, "upgradeSettings": {"maxSurge": 1, "strategy": "SURGE"}}
        stored[f"{cluster}/nodePools/{pool['name']}"] = defaults | pool | {"status": "RUNNING", "instanceGroupUrls": groups}

    def do_DELETE(self):
        del stored[self.path.split("?")[0]]
        self.answer(DONE)

    def do_CONNECT(self):
        self.answer({}, 403)

    def log_message(self, *_):
        pass


def seed(plan):
    """Returns a state with the plan's reservations: the provider cannot create them here, since it reads their blocks from a fixed address."""
    blocks = {}
    for c in plan["resource_changes"]:
        if c["type"] == "google_compute_reservation":
            after = c["change"]["after"]
            attributes = after | {"id": "projects/{project}/zones/{zone}/reservations/{name}".format(**after), "status": "READY"}
            attributes |= {"block_names": [], "linked_commitments": [], "resource_status": []}
            attributes["specific_reservation"][0] |= {"assured_count": 0, "in_use_count": 0}
            block = {"mode": "managed", "type": c["type"], "name": c["name"], "provider": f'provider["{c["provider_name"]}"]', "instances": []}
            blocks.setdefault(c["name"], block)["instances"].append({"attributes": attributes} | ({"index_key": c["index"]} if "index" in c else {}))
    return {"version": 4, "serial": 1, "lineage": "fixture", "resources": list(blocks.values())}


def generate(name, program, states=False, change=False):
    with tempfile.TemporaryDirectory() as work:
        shutil.copytree(here / name, work, dirs_exist_ok=True)
        shutil.copy(here / "provider.tf", work)
        # The provider is installed under Terraform's registry, which OpenTofu must be told.
        source = next(tools.glob("plugins/*/hashicorp/google")).relative_to(tools / "plugins")
        for directory in {file.parent for file in pathlib.Path(work).rglob("*.tf")}:
            (directory / "versions.tf").write_text('terraform {\nrequired_providers {\ngoogle = { source = "%s" }\n}\n}\n' % source)

        def run(*args):
            return subprocess.run([program, *args], cwd=work, check=True, stdout=subprocess.PIPE, text=True).stdout

        def save(file, text):
            document = json.loads(re.sub(r"[a-z.]+/(hashicorp|builtin)/", r"example.com/\1/", text))
            for unread in "planned_values", "resource_drift", "relevant_attributes", "timestamp":
                document.pop(unread, None)
            (here / name / file).write_text(json.dumps(document, separators=(",", ":")) + "\n")

        def plan(file, *args):
            run("plan", "-out=plan", *args)
            save(file, run("show", "-json", "plan"))

        run("init", f"-plugin-dir={tools}/plugins")
        plan(f"{program}-plan.json")
        if states:
            pathlib.Path(work, "terraform.tfstate").write_text(json.dumps(seed(json.loads(run("show", "-json", "plan")))))
            run("apply", "-auto-approve", "-refresh=false")
            save("state.json", run("state", "pull"))
            save("show.json", run("show", "-json"))
        if change:
            plan("change.json", "-var=changed=true", "-refresh=false")


threading.Thread(target=http.server.ThreadingHTTPServer(("127.0.0.1", 8642), StandIn).serve_forever, daemon=True).start()
generate("unknown", "terraform")
generate("fleet", "tofu")
generate("fleet", "terraform", states=True, change=True)
generate("onprem", "terraform", states=True)
