"""The route that gives a token for a password. It is throttled as every other sign-in is."""

from typing import cast

from django.contrib.auth import authenticate
from django.contrib.auth.models import User
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.authtoken.models import Token
from rest_framework.permissions import AllowAny, BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.access import links
from rules import BadInput


class PasswordSerializer(serializers.Serializer):
    username = serializers.CharField(max_length=links.LONGEST_USERNAME)
    password = serializers.CharField(max_length=500, trim_whitespace=False)

    def validate_username(self, typed: str) -> str:
        return links.as_registered(typed)


class TokenSerializer(serializers.Serializer):
    token = serializers.CharField(source="key")


class Tokens(APIView):
    def get_permissions(self) -> list[BasePermission]:
        return [AllowAny() if self.request.method == "POST" else IsAuthenticated()]

    @extend_schema(request=PasswordSerializer, responses=TokenSerializer)
    def post(self, request: Request) -> Response:
        asked = PasswordSerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        # The throttle marks Django's own request, which its middleware then answers with 429.
        if not (user := authenticate(request._request, **asked.validated_data)):
            raise BadInput("password", "That name and password do not match.")
        return Response(TokenSerializer(Token.objects.get_or_create(user=user)[0]).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Revoke your token."""
        Token.objects.filter(user=cast(User, request.user)).delete()
        return Response(status=status.HTTP_204_NO_CONTENT)
