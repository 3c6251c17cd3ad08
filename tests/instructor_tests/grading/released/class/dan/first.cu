right d

