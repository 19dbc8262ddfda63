"""The routes. `api.http.app` lists these modules."""
