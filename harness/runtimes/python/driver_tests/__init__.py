"""Unit tests of the driver. From the folder above: python3 -m unittest discover -s driver_tests -t ."""
