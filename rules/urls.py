from django.urls import path

from rules.lab.views import lab

urlpatterns = [path("lab/", lab, name="lab")]
