from django.urls import path

from .views import browse, calculator, mine, sheets

app_name = "vehicles"
urlpatterns = [
    path("games/wwii/vehicles/", browse.vehicles, name="vehicles"),
    path("games/wwii/vehicles/compare/", browse.compare, name="compare"),
    path("games/wwii/calculator/", calculator.calculator, name="calculator"),
    path("games/wwii/mine/", mine.mine, name="mine"),
    path("games/wwii/spreadsheet/", sheets.spreadsheet, name="spreadsheet"),
    path("games/wwii/spreadsheet/vehicles.xlsx", sheets.export, {"extension": "xlsx"}, name="workbook"),
    path("games/wwii/spreadsheet/vehicles.csv", sheets.export, {"extension": "csv"}, name="csv"),
    path("games/wwii/spreadsheet/template.xlsx", sheets.export, {"extension": "xlsx", "blank": True}, name="template"),
    path("games/wwii/spreadsheet/<slug:key>/", sheets.preview, name="preview"),
]
