INSTALLED_APPS = ["rules", "campaign"]
SECRET_KEY = "placeholder"
