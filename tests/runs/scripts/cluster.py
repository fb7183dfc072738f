"""Starts a Ray cluster on loopback in the given folder, prints its address, and stops when stdin closes."""

import sys

import ray

context = ray.init(
    address="local",
    num_cpus=2,
    num_gpus=0,
    include_dashboard=False,
    object_store_memory=100_000_000,
    _node_ip_address="127.0.0.1",
    _temp_dir=sys.argv[1],
    logging_level="error",
    log_to_driver=False,
)
print(context.address_info["gcs_address"], flush=True)
sys.stdin.read()
ray.shutdown()
