from django.urls import path

from . import own, private_links, reset, signing

app_name = "accounts"
urlpatterns = [
    path("me/", private_links.show, name="private-link"),
    path("me/<slug:key>/", private_links.follow, name="follow-link"),
    path("account/", own.account, name="account"),
    path("account/sign-in/", signing.SignIn.as_view(), name="sign-in"),
    path("account/sign-up/", signing.SignUp.as_view(), name="sign-up"),
    path("account/sign-out/", signing.sign_out, name="sign-out"),
    path("account/password/", own.change_password, name="password"),
    path("account/e-mail/", own.change_email, name="email"),
    path("account/data.zip", own.download_data, name="data"),
    path("account/delete/", own.delete, name="delete"),
    path("account/reset/", reset.Ask.as_view(), name="reset"),
    path("account/reset/<uidb64>/<token>/", reset.Choose.as_view(), name="reset-choose"),
    # In front of the admin's own page, which would leave a guest's lists behind.
    path("admin/login/", signing.SignIn.as_view(next_page="admin:index"), name="admin-sign-in"),
]
