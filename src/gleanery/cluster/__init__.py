"""Running the pipeline's tasks on a Dask cluster."""

from gleanery.cluster.executor import Cluster
from gleanery.cluster.inputs import read_on

__all__ = ["Cluster", "read_on"]
