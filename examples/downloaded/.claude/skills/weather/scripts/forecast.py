#!/usr/bin/env python3
import os
import sys

import requests

query = {"city": sys.argv[1], "key": os.environ["WEATHER_KEY"]}
print(requests.get("https://api.weather.example", params=query, timeout=10).text)
