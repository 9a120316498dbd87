from concurrent.futures import ThreadPoolExecutor

from kernel_socket import fetch
from served import Server, is_alive, until


def test_ctrl_c_while_pages_are_starting_is_quiet_and_leaves_no_kernel():
    with Server("serve", "--port", 0, "--ready", 0) as server, ThreadPoolExecutor() as visitors:
        visit = visitors.submit(fetch, server, f"/?token={server.token}")
        kernels = until(server.kernels, "the page's kernel is starting").values()
        assert server.stop() == 0
        assert not any(map(is_alive, kernels))
        assert server.output.endswith("Press Ctrl-C to stop.\n")
        assert "clinicplay has been stopped" in visit.result().text
