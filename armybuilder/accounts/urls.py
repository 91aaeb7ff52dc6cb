from django.urls import path

from .views import account, password_reset, private_links, sign_in

app_name = "accounts"
urlpatterns = [
    path("me/", private_links.show, name="private-link"),
    path("me/<slug:key>/", private_links.follow, name="follow-link"),
    path("account/", account.account, name="account"),
    path("account/sign-in/", sign_in.SignIn.as_view(), name="sign-in"),
    path("account/sign-up/", sign_in.SignUp.as_view(), name="sign-up"),
    path("account/sign-out/", sign_in.sign_out, name="sign-out"),
    path("account/password/", account.change_password, name="password"),
    path("account/e-mail/", account.change_email, name="email"),
    path("account/data.zip", account.download_data, name="data"),
    path("account/delete/", account.delete, name="delete"),
    path("account/reset/", password_reset.Ask.as_view(), name="reset"),
    path("account/reset/<uidb64>/<token>/", password_reset.Choose.as_view(), name="reset-choose"),
    # In front of the admin's own page, which would leave a guest's lists behind.
    path("admin/login/", sign_in.SignIn.as_view(next_page="admin:index"), name="admin-sign-in"),
]
