from django.contrib import admin


class SickbaySite(admin.AdminSite):
    site_header = "Sickbay"


site = SickbaySite(name="admin")
